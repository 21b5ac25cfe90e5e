import { messageOf } from '../../../engine/errors.ts';
import { requireValidFiles, type SourceFile } from '../../../engine/source/project.ts';
import { find } from '../dom.ts';
import { showFileTabs } from '../workbench/editor/file-tabs.ts';
import type { Workbench } from '../workbench/workbench.ts';
import { requireSourceName } from './open-files.ts';

/** The playground's file tabs, with the controls that add and remove a file. */
export class FileControls {
  readonly #root: HTMLElement;
  readonly #workbench: Workbench;

  constructor(root: HTMLElement, workbench: Workbench) {
    this.#root = root;
    this.#workbench = workbench;
    const form = find<HTMLFormElement>(root, 'form');
    const input = find<HTMLInputElement>(form, 'input');

    workbench.button('add-file').onclick = () => {
      form.hidden = !form.hidden;
      input.focus();
    };
    input.oninput = () => input.setCustomValidity('');
    form.onsubmit = (event) => {
      event.preventDefault();
      const name = input.value.trim();
      try {
        requireSourceName(name);
        this.setFiles([...workbench.project.files, { name, text: '' }]);
      } catch (error) {
        input.setCustomValidity(messageOf(error));
        input.reportValidity();
        return;
      }
      form.reset();
      form.hidden = true;
      void workbench.edit({ file: name });
    };
    workbench.button('remove-file').onclick = () => {
      if (!confirm(`Remove ${workbench.shownFile} from this project? That cannot be undone.`))
        return;
      this.setFiles(workbench.project.files.filter(({ name }) => name !== workbench.shownFile));
    };
  }

  setFiles(files: SourceFile[]): void {
    requireValidFiles(files);
    this.#workbench.setProject({ ...this.#workbench.project, files });
    this.#workbench.save();
  }

  draw(): void {
    const { project } = this.#workbench;
    showFileTabs(this.#root, this.#workbench);
    this.#workbench.button('remove-file').hidden = project.files.length < 2;
  }
}
