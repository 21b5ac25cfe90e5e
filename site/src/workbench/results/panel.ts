// A workbench that runs benchmarks: a lab, or the playground. The engine and the chart come on demand.

import type { Lab } from '../../../../engine/manifest/lab.ts';
import type { Results } from '../../../../engine/measure/results.ts';
import type { Project } from '../../../../engine/source/project.ts';
import type { Target } from '../../../../engine/target.ts';
import { find, showText } from '../../dom.ts';
import { nativeToken } from '../../native/token.ts';
import type { Subject } from '../explain/jobs.ts';
import { TimelineTab } from '../timeline/panel.ts';
import { revealIfBelow, Workbench, type WorkbenchOwner } from '../workbench.ts';
import type { Runs } from './benchmark-runner.ts';
import { NativeControls } from './native-controls.ts';

export interface BenchOwner extends WorkbenchOwner {
  /** The lab that the code is, or came from. */
  lab(): Lab | undefined;
  /** Whether the site has that lab ready for Explain, which then needs no compiler. */
  isInstrumented?: boolean;
  /** Asked before each native run, where the code may be a stranger's. */
  mayRunNatively?(): boolean;
  /** `recorded` is for a lab that runs only natively, whose recorded run has stood in for one. */
  onFinished?(project: Project, results: Results | undefined, recorded?: boolean): void;
}

const EDIT_NOT_RUN =
  'This is the recorded run of the lab as it came. To run your edit, start Hotloop with ' +
  '“npm start -- --native”, or use Download as CMake.';

export class Bench extends Workbench {
  readonly native: NativeControls;
  readonly #owner: BenchOwner;
  readonly #timeline: TimelineTab;
  #runs: Promise<Runs> | undefined;

  constructor(root: HTMLElement, project: Project, owner: BenchOwner) {
    super(root, project, owner);
    this.#owner = owner;
    this.native = new NativeControls(root, {
      project: () => this.project,
      lab: owner.lab,
      runs: () => this.#loadRuns(),
      showResults: () => this.tabs.select('results'),
      onRecorded: (lab, results) => {
        if (this.#usualTarget() !== 'native') return;
        if (JSON.stringify(this.project) !== JSON.stringify(lab.project)) this.notify(EDIT_NOT_RUN);
        owner.onFinished?.(lab.project, results, true);
      },
    });
    this.#timeline = new TimelineTab(root, {
      project: () => this.project,
      lab: owner.lab,
      mayRunNatively: () => owner.mayRunNatively?.() !== false,
      start: (job) => this.start(job, 'timeline'),
      load: (loading) => this.load(loading),
      mark: (diagnostics) => this.mark(diagnostics),
      goTo: (place) => void this.edit(place),
      showResults: () => this.tabs.select('results'),
    });
    const start = (target?: Target) => (): void => {
      revealIfBelow(find(root, '.bench-side'));
      void this.run(target);
    };
    this.button('run').onclick = start();
    this.button('run-native').onclick = start('native');
    this.button('sanitize').hidden = this.#usualTarget() === 'native';
    this.button('sanitize').onclick = () => {
      revealIfBelow(find(root, '.bench-side'));
      void this.start(async (signal) => (await this.#loadRuns()).sanitize(this.project, signal));
    };
    find(root, '.compiler-timing button').onclick = () => this.tabs.select('results');
  }

  override replaceProject(project: Project): void {
    super.replaceProject(project);
    void this.#runs?.then((runs) => runs.clear());
    this.native.refresh();
  }

  /**
   * A lab that cannot run in a browser shows its recorded run, unless it can run natively. One that
   * is about generated code shows that first: the function that holds `line`, if that is given.
   */
  async run(target = this.#usualTarget(), line?: number): Promise<void> {
    if (target === 'native' && !nativeToken()) return this.native.showRecorded();
    if (target === 'native' && this.#owner.mayRunNatively?.() === false) return;
    const { project } = this;
    const isAboutCode = this.lab?.manifest.opens === 'compiler' && target === 'wasm';
    const tab = isAboutCode && (line || this.tabs.selected !== 'results') ? 'compiler' : 'results';
    const timing = find(this.root, '.compiler-timing');
    timing.hidden = true;
    showText(find(this.root, '.compiler-guess'), '');
    const job = async (signal: AbortSignal): Promise<void> => {
      // Drawing the code would take a core from the measurement.
      if (tab === 'compiler') await this.inspect(line);
      const runs = await this.#loadRuns();
      const outcome = await runs[target === 'native' ? 'runNatively' : 'run'](project, signal);
      if (outcome && target === this.#usualTarget()) {
        this.#owner.onFinished?.(project, outcome.results);
      }
      if (tab !== 'compiler' || signal.aborted) return;
      if (!outcome) return this.tabs.select('results');
      find(timing, 'span').textContent = find(this.root, '.result-verdict').textContent;
      timing.hidden = false;
    };
    await this.start(job, tab);
  }

  protected override changed(): void {
    this.#timeline.refresh();
  }

  protected warm(project: Project): void {
    if (this.#usualTarget() === 'native') return;
    void this.#loadRuns().then((runs) => runs.warm(project));
  }

  protected subject(): Subject {
    return { lab: this.#owner.lab(), isInstrumented: this.#owner.isInstrumented };
  }

  #usualTarget(): Target {
    return this.#owner.lab()?.manifest.targets.includes('wasm') === false ? 'native' : 'wasm';
  }

  #loadRuns(): Promise<Runs> {
    this.#runs ??= this.load(import('./benchmark-runner.ts')).then(
      ({ Runs }) =>
        new Runs(this.root, {
          lab: this.#owner.lab,
          mark: (diagnostics) => this.mark(diagnostics),
          goTo: (place) => void this.edit(place),
        }),
    );
    return this.#runs;
  }
}
