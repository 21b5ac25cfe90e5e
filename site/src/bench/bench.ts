// The part of a lab that is always loaded. The editor, the engine and the chart come on demand.
import type { Project, SourceFile } from '../../../engine/compile/project.ts';
import type { Lab } from '../../../engine/course/lab.ts';
import type { Diagnostic } from '../../../engine/errors.ts';
import type { Results } from '../../../engine/measure/results.ts';
import type { Target } from '../../../engine/report/document.ts';
import { find, showText } from '../dom.ts';
import { nativeToken } from '../native/token.ts';
import type { Editor, Place } from './editor.ts';
import type { Inspector } from './inspector.ts';
import { NativeControls } from './native-controls.ts';
import type { Runs } from './runs.ts';
import { Tabs } from './tabs.ts';

export interface BenchOwner {
  /** The lab that the code is, or came from. */
  lab(): Lab | undefined;
  /** Asked before each native run, where the code may be a stranger's. */
  mayRunNatively?(): boolean;
  /** Returns whether the browser kept it. */
  save(project: Project): boolean;
  onChange(): void;
  onFinished?(project: Project, results: Results | undefined): void;
}

const NOT_SAVED =
  'This browser is not saving your edits, because its storage is full or blocked. ' +
  'Copy the code somewhere safe before you leave the page.';
const NOT_LOADED = 'Part of the page did not load. Check the connection and reload it.';

/** Code on one side, its results on the other, and the buttons that join them. */
export class Bench {
  readonly native: NativeControls;
  readonly #root: HTMLElement;
  readonly #owner: BenchOwner;
  readonly #tabs: Tabs;
  #project: Project;
  #shown: string;
  #editor: Promise<Editor> | undefined;
  #runs: Promise<Runs> | undefined;
  #inspector: Promise<Inspector> | undefined;
  #running: AbortController | undefined;
  #warmed = false;

  constructor(root: HTMLElement, project: Project, owner: BenchOwner) {
    this.#root = root;
    this.#owner = owner;
    this.#project = project;
    this.#shown = project.files[0]?.name ?? '';
    this.#tabs = new Tabs(find(root, '.bench-side'), (tab) => {
      if (tab === 'compiler') void this.#loadInspector().then((one) => one.refresh());
    });

    this.native = new NativeControls(root, {
      project: () => this.#project,
      lab: owner.lab,
      runs: () => this.#loadRuns(),
      showResults: () => this.#tabs.select('results'),
    });

    for (const [action, target] of [
      ['run', undefined],
      ['run-native', 'native'],
    ] as const) {
      this.button(action).onclick = () => {
        revealIfBelow(find(root, '.bench-side'));
        void this.run(target);
      };
    }
    this.button('stop').onclick = () => this.#running?.abort();
    this.button('edit').onclick = () => void this.edit();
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

  button(action: string): HTMLButtonElement {
    return find<HTMLButtonElement>(this.#root, `[data-action="${action}"]`);
  }

  /** Changes the code, as Reset does, in a way that the editor can undo. It does not save it. */
  setProject(project: Project): void {
    this.#project = project;
    void this.#editor?.then((editor) => editor.mark([]));
    void this.#inspector?.then((inspector) => inspector.outdate());
    this.show(this.#shown);
  }

  /** Moves on to other work, to which the results and the undo history so far do not belong. */
  replaceProject(project: Project): void {
    this.#running?.abort();
    void this.#runs?.then((runs) => runs.clear());
    void this.#editor?.then((editor) => editor.setFiles([], ''));
    this.#tabs.select('results');
    this.native.refresh();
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
    this.#editor ??= this.#load(import('./editor.ts')).then(({ Editor }) => {
      const container = find(this.#root, '.bench-editor');
      container.hidden = false;
      this.#root.querySelector('.listing')?.remove();
      this.#root.dataset.editing = '';
      const editor = new Editor(container, {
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

  /** Runs the code as it stands. A run that is under way gives way to the new one. */
  async run(target = this.#usualTarget()): Promise<void> {
    if (target === 'native' && !nativeToken()) return this.native.showRecorded();
    if (target === 'native' && this.#owner.mayRunNatively?.() === false) return;
    this.#running?.abort();
    const running = new AbortController();
    this.#setRunning(running);
    this.#tabs.select('results');
    const project = this.#project;
    try {
      const runs = await this.#loadRuns();
      const outcome = await runs[target === 'native' ? 'runNatively' : 'run'](
        project,
        running.signal,
      );
      if (outcome && target === this.#usualTarget()) {
        this.#owner.onFinished?.(project, outcome.results);
      }
    } finally {
      if (this.#running === running) this.#setRunning(undefined);
    }
  }

  #usualTarget(): Target {
    return this.#owner.lab()?.manifest.targets.includes('wasm') === false ? 'native' : 'wasm';
  }

  #setRunning(running: AbortController | undefined): void {
    this.#running = running;
    const stop = this.button('stop');
    if (!running && document.activeElement === stop) this.button('run').focus();
    stop.disabled = !running;
    this.#root.toggleAttribute('data-running', Boolean(running));
  }

  #edited(file: SourceFile): void {
    const before = this.#project;
    const files = before.files.map((other) => (other.name === file.name ? file : other));
    this.#project = { ...before, files };
    this.save();
    this.#owner.onChange();
    void this.#inspector?.then((inspector) => inspector.outdate());
    if (this.#warmed) return;
    this.#warmed = true;
    void this.#loadRuns().then((runs) => runs.warm(before));
  }

  #loadRuns(): Promise<Runs> {
    const mark = (diagnostics: Diagnostic[]): void => {
      const editor = diagnostics.length > 0 ? this.openEditor() : this.#editor;
      const first = diagnostics.find(({ severity, line }) => severity === 'error' && line);
      if (first?.file) this.show(first.file);
      void editor?.then((opened) => {
        opened.mark(diagnostics);
        if (first?.line) opened.reveal(first.line);
      });
    };
    const goTo = (place: Place): void => void this.edit(place);
    this.#runs ??= this.#load(import('./runs.ts')).then(
      ({ Runs }) => new Runs(this.#root, { lab: this.#owner.lab, mark, goTo }),
    );
    return this.#runs;
  }

  #loadInspector(): Promise<Inspector> {
    this.#inspector ??= Promise.all([this.#load(import('./inspector.ts')), this.openEditor()]).then(
      ([{ Inspector }, editor]) => new Inspector(find(this.#root, '.bench-compiler'), this, editor),
    );
    return this.#inspector;
  }

  /** A browser never retries a script that failed to load, so only a reload can help. */
  #load<Module>(loading: Promise<Module>): Promise<Module> {
    loading.catch(() => this.notify(NOT_LOADED));
    return loading;
  }

  notify(text: string): void {
    showText(find(this.#root, '.bench-notice'), text);
  }
}

/** On a narrow screen the results are below the code, where a run would otherwise go unseen. */
function revealIfBelow(results: HTMLElement): void {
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
