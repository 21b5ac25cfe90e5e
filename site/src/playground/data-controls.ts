import { formatBytes } from '../../../engine/report/format.ts';
import type { DataFile } from '../../../engine/source/inputs.ts';
import { requireValidInputs } from '../../../engine/source/project.ts';
import { element } from '../dom.ts';
import type { Workbench } from '../workbench/workbench.ts';

/** The playground's list of data files. */
export class DataControls {
  /** Files that the project names but this browser lacks, as when a link was too small for them. */
  missing: string[] = [];
  readonly #list: HTMLElement;
  readonly #workbench: Workbench;
  #drawn: [DataFile[] | undefined, string[]] | undefined;

  constructor(list: HTMLElement, workbench: Workbench) {
    this.#list = list;
    this.#workbench = workbench;
  }

  add(files: DataFile[]): void {
    const { data = [] } = this.#workbench.project;
    const isAdded = (name: string): boolean => files.some((file) => file.name === name);
    const kept = data.filter(({ name }) => !isAdded(name));
    requireValidInputs({ data: [...kept, ...files] });
    if (kept.length < data.length && !confirm('Replace the data files of the same names?')) return;
    this.missing = this.missing.filter((name) => !isAdded(name));
    this.#setData([...kept, ...files]);
  }

  draw(): void {
    const { data } = this.#workbench.project;
    // This is called for each key that is typed in the editor.
    if (this.#drawn && this.#drawn[0] === data && this.#drawn[1] === this.missing) return;
    this.#drawn = [data, this.missing];
    const items = [
      ...(data ?? []).map(({ name, bytes }) => this.#item(name, formatBytes(bytes.length))),
      ...this.missing.map((name) =>
        this.#item(name, element('strong', {}, 'missing: add this file again')),
      ),
    ];
    this.#list.replaceChildren(...items);
    this.#list.hidden = items.length === 0;
  }

  #item(name: string, detail: Node | string): HTMLElement {
    const label = { class: 'link-button', 'aria-label': `Remove ${name}` };
    const remove = element('button', label, 'Remove');
    remove.onclick = () => {
      if (!confirm(`Remove ${name} from this project? That cannot be undone.`)) return;
      this.missing = this.missing.filter((other) => other !== name);
      this.#setData((this.#workbench.project.data ?? []).filter((file) => file.name !== name));
      this.#workbench.button('add-data').focus();
    };
    return element('li', {}, element('code', {}, name), element('span', {}, detail), remove);
  }

  #setData(data: DataFile[]): void {
    const { project } = this.#workbench;
    this.#workbench.setProject({ ...project, data: data.length > 0 ? data : undefined });
    this.#workbench.save();
  }
}
