import type { Project } from '../../../../engine/source/project.ts';
import type { Place } from '../../code/place.ts';
import { element, find } from '../../dom.ts';

interface OpenProject {
  readonly project: Project;
  readonly shownFile: string;
  edit(place: Place): Promise<void>;
}

/** Fills FileTabs.astro with a tab for each file, which opens it in the editor. */
export function showFileTabs(root: HTMLElement, workbench: OpenProject): void {
  const tabs = workbench.project.files.map(({ name }) => {
    const tab = element('button', { 'aria-current': String(name === workbench.shownFile) }, name);
    tab.onclick = () => void workbench.edit({ file: name });
    return tab;
  });
  find(root, '.workbench-tabs').replaceChildren(...tabs);
}
