// What a lab and a challenge share, and always load. The editor and the other tabs come on demand.

import type { Diagnostic } from '../../../engine/errors.ts';
import type { Setting } from '../../../engine/explain/points.ts';
import type { Lab } from '../../../engine/manifest/lab.ts';
import type { Project, SourceFile } from '../../../engine/source/project.ts';
import { find, showText } from '../dom.ts';
import type { Inspector } from './compiler/inspector.ts';
import { type Editor, loadEditor, type Place } from './editor/editor.ts';
import type { Explainer } from './explain/explainer.ts';
import type { Subject } from './explain/jobs.ts';
import { Tabs } from './tabs.ts';

export interface WorkbenchOwner {
  /** Returns whether the browser kept it. */
  save(project: Project): boolean;
  onChange(): void;
}

const NOT_SAVED =
  'This browser is not saving your edits, because its storage is full or blocked. ' +
  'Copy the code somewhere safe before you leave the page.';
const NOT_LOADED = 'Part of the page did not load. Check the connection and reload it.';

/** Code on one side, its results on the other, and the buttons that join them. */
export abstract class Workbench {
  protected readonly root: HTMLElement;
  protected readonly tabs: Tabs;
  readonly #owner: WorkbenchOwner;
  #project: Project;
  #shown: string;
  #editor: Promise<Editor> | undefined;
  #inspector: Promise<Inspector> | undefined;
  #explainer: Promise<Explainer> | undefined;
  #running: AbortController | undefined;
  #warmed = false;

  constructor(root: HTMLElement, project: Project, owner: WorkbenchOwner) {
    this.root = root;
    this.#owner = owner;
    this.#project = project;
    this.#shown = project.files[0]?.name ?? '';
    this.tabs = new Tabs(find(root, '.bench-side'), (tab) => {
      if (tab === 'compiler') void this.#loadInspector().then((one) => one.refresh());
      void this.#explainer?.then((explainer) => explainer.refresh());
    });

    this.button('stop').onclick = () => this.#running?.abort();
    this.button('edit').onclick = () => void this.edit();
    this.button('explain').onclick = () => {
      revealIfBelow(find(root, '.bench-side'));
      void this.#explain();
    };
    root.querySelector<HTMLElement>('.listing')?.addEventListener('click', (event) => {
      const place = clickedPlace(event);
      if (place) void this.edit(place);
    });
    root.addEventListener('keydown', (event) => {
      if (event.key === 'Enter' && (event.ctrlKey || event.metaKey)) {
        event.preventDefault();
        void this.run();
      }
    });
  }

  get project(): Project {
    return this.#project;
  }

  /** The name of the file in the editor. */
  get shown(): string {
    return this.#shown;
  }

  get lab(): Lab | undefined {
    return this.subject().lab;
  }

  button(action: string): HTMLButtonElement {
    return find<HTMLButtonElement>(this.root, `[data-action="${action}"]`);
  }

  /** Changes the code, as Reset does, in a way that the editor can undo. It does not save it. */
  setProject(project: Project): void {
    this.#project = project;
    void this.#editor?.then((editor) => editor.mark([]));
    this.#outdate();
    this.show(this.#shown);
  }

  /** Moves on to other work, to which the undo history so far does not belong. */
  replaceProject(project: Project): void {
    this.#running?.abort();
    void this.#editor?.then((editor) => editor.setFiles([], ''));
    this.tabs.select('results');
    this.#shown = '';
    this.setProject(project);
  }

  show(file: string): void {
    const names = this.#project.files.map(({ name }) => name);
    this.#shown = names.includes(file) ? file : (names[0] ?? '');
    void this.#editor?.then((editor) => editor.setFiles(this.#project.files, this.#shown));
    this.#owner.onChange();
  }

  save(): void {
    this.notify(this.#owner.save(this.#project) ? '' : NOT_SAVED);
  }

  openEditor(): Promise<Editor> {
    this.#editor ??= this.load(loadEditor()).then((Chosen) => {
      const container = find(this.root, '.bench-editor');
      container.hidden = false;
      this.root.querySelector('.listing')?.remove();
      this.root.dataset.editing = '';
      const editor = new Chosen(container, {
        onEdit: (file) => this.#edited(file),
        onRun: () => void this.run(),
        onCursor: (place) => void this.#inspector?.then((inspector) => inspector.follow(place)),
        onLeave: () => this.button('run').focus(),
      });
      editor.setFiles(this.#project.files, this.#shown);
      return editor;
    });
    return this.#editor;
  }

  async edit(place?: Place): Promise<void> {
    if (place?.file) this.show(place.file);
    (await this.openEditor()).focus(place);
  }

  /** What Ctrl+Enter does. */
  abstract run(): Promise<void>;

  /** Called at the first edit, with the code as it was, to get the compiler ready. */
  protected abstract warm(project: Project): void;

  /** Called whenever the code changes. */
  protected changed(): void {}

  /** What Explain needs to know beside the code. */
  protected abstract subject(): Subject;

  /** Does a job that Stop can end. One that is under way gives way to it. */
  protected async start(
    job: (signal: AbortSignal) => Promise<void>,
    tab = 'results',
  ): Promise<void> {
    this.#running?.abort();
    const running = new AbortController();
    this.#setRunning(running);
    this.tabs.select(tab);
    try {
      await job(running.signal);
    } finally {
      if (this.#running === running) this.#setRunning(undefined);
    }
  }

  /** Resolves when the Compiler tab has caught up, and shows the function that holds `line`. */
  protected async inspect(line?: number): Promise<void> {
    const inspector = await this.#loadInspector();
    await inspector.refresh();
    if (line) await inspector.follow({ file: this.#shown, line });
  }

  /** Shows these messages on their lines, and brings the first error into view. */
  protected mark(diagnostics: Diagnostic[]): void {
    const editor = diagnostics.length > 0 ? this.openEditor() : this.#editor;
    const first = diagnostics.find(({ severity, line }) => severity === 'error' && line);
    if (first?.file) this.show(first.file);
    void editor?.then((opened) => {
      opened.mark(diagnostics);
      if (first?.line) opened.reveal(first.line);
    });
  }

  #setRunning(running: AbortController | undefined): void {
    this.#running = running;
    const stop = this.button('stop');
    if (!running && document.activeElement === stop) this.button('run').focus();
    stop.disabled = !running;
    this.root.toggleAttribute('data-running', Boolean(running));
  }

  #edited(file: SourceFile): void {
    const before = this.#project;
    const files = before.files.map((other) => (other.name === file.name ? file : other));
    this.#project = { ...before, files };
    this.save();
    this.#owner.onChange();
    this.#outdate();
    if (this.#warmed) return;
    this.#warmed = true;
    this.warm(before);
  }

  #outdate(): void {
    this.changed();
    void this.#inspector?.then((inspector) => inspector.outdate());
    void this.#explainer?.then((explainer) => explainer.outdate());
  }

  #explain(setting?: Setting): Promise<void> {
    const job = async (signal: AbortSignal): Promise<void> =>
      (await this.#loadExplainer()).run(this.subject(), setting, signal);
    return this.start(job, 'explain');
  }

  #loadExplainer(): Promise<Explainer> {
    this.#explainer ??= Promise.all([
      this.load(import('./explain/explainer.ts')),
      this.openEditor(),
    ]).then(
      ([{ Explainer }, editor]) =>
        new Explainer(
          find(this.root, '.bench-explain'),
          {
            project: () => this.project,
            mark: (diagnostics) => this.mark(diagnostics),
            goTo: (place) => void this.edit(place),
            explain: (setting) => void this.#explain(setting),
          },
          editor,
        ),
    );
    return this.#explainer;
  }

  #loadInspector(): Promise<Inspector> {
    this.#inspector ??= Promise.all([
      this.load(import('./compiler/inspector.ts')),
      this.openEditor(),
    ]).then(
      ([{ Inspector }, editor]) => new Inspector(find(this.root, '.bench-compiler'), this, editor),
    );
    return this.#inspector;
  }

  /** A browser never retries a script that failed to load, so only a reload can help. */
  protected load<Module>(loading: Promise<Module>): Promise<Module> {
    loading.catch(() => this.notify(NOT_LOADED));
    return loading;
  }

  notify(text: string): void {
    showText(find(this.root, '.bench-notice'), text);
  }
}

/** On a narrow screen the results are below the code, where a run would otherwise go unseen. */
export function revealIfBelow(results: HTMLElement): void {
  const isStacked = results.offsetWidth === results.parentElement?.offsetWidth;
  // A jump, not a glide: an animation would take a core from the measurement.
  if (isStacked && results.getBoundingClientRect().top > innerHeight / 2) {
    results.scrollIntoView({ behavior: 'instant' });
  }
}

/** Where in the listing a click fell, unless it was for something else: unfolding, or selecting. */
function clickedPlace({ target }: MouseEvent): Place | undefined {
  const selection = getSelection();
  if (!(target instanceof Element) || target.closest('summary')) return undefined;
  if (selection && !selection.isCollapsed) return undefined;
  const line = target.closest<HTMLElement>('[data-line]');
  if (!line) return {};
  const before = new Range();
  before.selectNodeContents(line);
  if (selection?.anchorNode && line.contains(selection.anchorNode)) {
    before.setEnd(selection.anchorNode, selection.anchorOffset);
  }
  return { line: Number(line.dataset.line), column: before.toString().length + 1 };
}
