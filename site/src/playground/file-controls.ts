import { messageOf } from '../../../engine/errors.ts';
import { requireValidFiles, type SourceFile } from '../../../engine/source/project.ts';
import { element, find } from '../dom.ts';
import type { Bench } from '../workbench/results/panel.ts';
import { requireSourceName } from './open-files.ts';

/** The row of file names above the editor, with the controls that add and remove a file. */
export class FileTabs {
  readonly #root: HTMLElement;
  readonly #bench: Bench;

  constructor(root: HTMLElement, bench: Bench) {
    this.#root = root;
    this.#bench = bench;
    const form = find<HTMLFormElement>(root, 'form');
    const input = find<HTMLInputElement>(form, 'input');

    bench.button('add-file').onclick = () => {
      form.hidden = !form.hidden;
      input.focus();
    };
    input.oninput = () => input.setCustomValidity('');
    form.onsubmit = (event) => {
      event.preventDefault();
      const name = input.value.trim();
      try {
        requireSourceName(name);
        this.change([...bench.project.files, { name, text: '' }]);
      } catch (error) {
        input.setCustomValidity(messageOf(error));
        input.reportValidity();
        return;
      }
      form.reset();
      form.hidden = true;
      void bench.edit({ file: name });
    };
    bench.button('remove-file').onclick = () => {
      if (!confirm(`Remove ${bench.shown} from this project? That cannot be undone.`)) return;
      this.change(bench.project.files.filter(({ name }) => name !== bench.shown));
    };
  }

  change(files: SourceFile[]): void {
    requireValidFiles(files);
    this.#bench.setProject({ ...this.#bench.project, files });
    this.#bench.save();
  }

  draw(): void {
    const { project, shown } = this.#bench;
    const tabs = project.files.map(({ name }) => {
      const tab = element('button', { 'aria-current': String(name === shown) }, name);
      tab.onclick = () => void this.#bench.edit({ file: name });
      return tab;
    });
    find(this.#root, '.bench-tabs').replaceChildren(...tabs);
    this.#bench.button('remove-file').hidden = project.files.length < 2;
  }
}
