import { HotloopError, messageOf } from '../../../engine/errors.ts';
import type { Lab } from '../../../engine/manifest/lab.ts';
import { DEFAULT_BUILD, isTranslationUnit, type Project } from '../../../engine/source/project.ts';
import { dataUrl, find, siteUrl } from '../dom.ts';
import { acceptDrops } from '../drops.ts';
import { PANEL_FACTORIES } from '../panels/factories.ts';
import { codeFragment, readCode, type SharedProject, savedFragment } from '../share/links.ts';
import { holdPressesUntil } from '../startup/presses.ts';
import { savedProject, savedProjects } from '../storage/projects.ts';
import { Workbench } from '../workbench/workbench.ts';
import example from './example.cpp?raw';
import { FileControls } from './file-controls.ts';
import { readFiles } from './open-files.ts';

const EXAMPLE: Project = {
  files: [{ name: 'main.cpp', text: example.replaceAll('\r\n', '\n') }],
  build: DEFAULT_BUILD,
};

async function fetchLab(id: string): Promise<Lab | undefined> {
  if (!/^ch\d\d\/[\w-]+$/.test(id)) return undefined;
  const response = await fetch(dataUrl(`labs/${id}`)).catch(() => undefined);
  return response?.ok ? response.json() : undefined;
}

/**
 * A workbench for any code. Whatever is opened (a link, a lab, files) becomes a new project, so
 * nothing that was saved is ever overwritten. Nothing runs until Run is pressed.
 */
class Playground {
  readonly #root: HTMLElement;
  readonly #workbench: Workbench;
  readonly #files: FileControls;
  /** Undefined until the project is first changed, which is when it is first saved. */
  #id: string | undefined;
  #lab: Lab | undefined;
  #isTrusted = false;

  constructor(root: HTMLElement) {
    this.#root = root;
    this.#workbench = new Workbench(find(root, '.workbench'), EXAMPLE, {
      panels: PANEL_FACTORIES,
      subject: () => ({ lab: this.#lab }),
      mayRunNatively: () => this.#confirmNative(),
      save: (project) => this.#save(project),
      onChange: () => this.#draw(),
    });
    this.#files = new FileControls(find(root, '.files'), this.#workbench);
    this.#connectControls();
    addEventListener('hashchange', () => this.#showingErrors(() => this.#openAddress()));
    addEventListener('storage', () => this.#onStorageChange());
    this.#draw();
    // Opening a project stops whatever is running, so an early Run must wait for it.
    this.#showingErrors(() =>
      holdPressesUntil(this.#openAddress()).finally(() => this.#workbench.openEditor()),
    );
  }

  #connectControls(): void {
    const workbench = this.#workbench;
    const picker = this.#field<HTMLInputElement>('files');
    const openFiles = (files: File[]): void => this.#showingErrors(() => this.#openFiles(files));
    picker.onchange = () => {
      openFiles([...(picker.files ?? [])]);
      picker.value = '';
    };
    // The whole page accepts drops, or the browser would navigate to a file that missed the editor.
    acceptDrops(window, this.#root, openFiles);

    const onClick = (action: string, work: () => unknown): void => {
      find(this.#root, `[data-action="${action}"]`).onclick = () => this.#showingErrors(work);
    };
    onClick('open', () => picker.click());
    onClick('new', () => this.#open(EXAMPLE).then(() => this.#setAddress('#new')));
    onClick('share', () => this.#share());
    onClick('delete', () => this.#delete());

    const projects = this.#field<HTMLSelectElement>('project');
    projects.onchange = () => {
      location.hash = projects.value;
    };
    find(this.#root, '.build-options').onchange = () => {
      const build = {
        optimisation: this.#field('optimisation').value,
        standard: this.#field('standard').value,
        simd: this.#field<HTMLInputElement>('simd').checked,
      } as Project['build'];
      workbench.setProject({ ...workbench.project, build });
      workbench.save();
    };
  }

  async #openAddress(): Promise<void> {
    const fragment = new URLSearchParams(location.hash.slice(1));
    const [code, labId] = [fragment.get('code'), fragment.get('lab')];
    if (code !== null) return this.#open(await readCode(code));
    if (labId !== null) {
      const lab = await fetchLab(labId);
      if (!lab) throw new HotloopError('input', `The lab “${labId}” could not be found.`);
      return this.#open({ ...lab.project, lab: lab.id });
    }
    if (fragment.has('new')) return this.#open(EXAMPLE);
    // Any other fragment is a place in the page, such as the target of the skip link.
    if (location.hash && !fragment.has('saved')) return;
    const id = fragment.get('saved') ?? savedProjects()[0]?.id;
    if (id === undefined) return this.#open(EXAMPLE);
    const saved = savedProject(id).read();
    if (saved) return this.#open(saved, id);
    const advice = 'To send code to someone, use Share, whose link holds the code itself.';
    throw new HotloopError('input', `That project is not saved in this browser. ${advice}`);
  }

  async #open({ files, build, lab }: SharedProject, id?: string): Promise<void> {
    this.#lab = lab ? await fetchLab(lab) : undefined;
    this.#id = id;
    this.#isTrusted = false;
    this.#workbench.replaceProject({ files, build });
  }

  /** Sources make a new project. Headers alone join the present one. */
  async #openFiles(picked: File[]): Promise<void> {
    if (picked.some(({ name }) => /\.json$/i.test(name)))
      return this.#workbench.openResults(picked);
    const opened = await readFiles(picked);
    const { files, build } = this.#workbench.project;
    if (opened.some(({ name }) => isTranslationUnit(name))) {
      await this.#open({ files: opened, build });
      this.#workbench.save();
    } else if (opened[0]) {
      const kept = files.filter(({ name }) => !opened.some((file) => file.name === name));
      if (kept.length < files.length && !confirm('Replace the headers of the same names?')) return;
      this.#files.setFiles([...kept, ...opened]);
      this.#workbench.showFile(opened[0].name);
    }
  }

  /** Code here may have come from a stranger's link, now or in an earlier visit. */
  #confirmNative(): boolean {
    this.#isTrusted ||= confirm(
      'A native run has no sandbox: this code can do anything on your computer that you can. ' +
        'Run it only if you wrote it, or have read all of its files, folded parts too.',
    );
    return this.#isTrusted;
  }

  #save({ files, build }: Project): boolean {
    const id = this.#id ?? Math.random().toString(36).slice(2, 10);
    const saved = { version: 1, changed: Date.now(), files, build, lab: this.#lab?.id } as const;
    if (!savedProject(id).write(saved)) return false;
    if (!this.#id) this.#setAddress(savedFragment(id));
    this.#id = id;
    this.#draw();
    return true;
  }

  /** Another tab has changed something, perhaps this very project. */
  #onStorageChange(): void {
    const saved = this.#id === undefined ? undefined : savedProject(this.#id).read();
    const project = saved && { files: saved.files, build: saved.build };
    if (project && JSON.stringify(project) !== JSON.stringify(this.#workbench.project)) {
      this.#workbench.setProject(project);
    }
    this.#draw();
  }

  async #delete(): Promise<void> {
    if (!this.#id || !confirm('Delete this project from this browser? That cannot be undone.'))
      return;
    savedProject(this.#id).write(undefined);
    this.#setAddress('');
    await this.#openAddress();
  }

  async #share(): Promise<void> {
    const fragment = await codeFragment(this.#workbench.project, this.#lab?.id);
    const field = this.#field<HTMLInputElement>('link');
    field.value = new URL(siteUrl(`playground/${fragment}`), location.href).href;
    const copied = await navigator.clipboard?.writeText(field.value).then(
      () => true,
      () => false,
    );
    const share = find(this.#root, '.share');
    find(share, 'span').textContent =
      `${copied ? 'Copied.' : 'Copy this.'} The link holds the code itself, and nothing is uploaded.`;
    share.hidden = false;
    field.select();
  }

  #draw(): void {
    const { build, files } = this.#workbench.project;
    this.#files.draw();
    this.#field('optimisation').value = build.optimisation;
    this.#field('standard').value = build.standard;
    this.#field<HTMLInputElement>('simd').checked = build.simd;
    find(this.#root, '.share').hidden = true;
    find<HTMLButtonElement>(this.#root, '[data-action="delete"]').disabled = !this.#id;

    const options = savedProjects().map(({ id, files: [first], changed }) => {
      const when = new Date(changed).toLocaleString([], {
        dateStyle: 'medium',
        timeStyle: 'short',
      });
      return new Option(`${first?.name} · ${when}`, savedFragment(id));
    });
    if (!this.#id) options.unshift(new Option(`${files[0]?.name} · saved once you edit it`, ''));
    find(this.#root, 'optgroup').replaceChildren(...options);
    this.#field('project').value = this.#id ? savedFragment(this.#id) : '';
  }

  #setAddress(fragment: string): void {
    history.replaceState(null, '', location.pathname + fragment);
  }

  #showingErrors(work: () => unknown): void {
    this.#workbench.notify('');
    // The work starts synchronously, since a browser opens a file picker only during a click.
    (async () => work())().catch((error: unknown) => this.#workbench.notify(messageOf(error)));
  }

  #field<Found extends HTMLInputElement | HTMLSelectElement>(name: string): Found {
    return find<Found>(this.#root, `[name="${name}"]`);
  }
}

new Playground(find(document, '.playground'));
