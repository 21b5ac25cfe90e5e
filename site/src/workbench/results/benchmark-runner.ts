import { type Diagnostic, type Failure, toFailure } from '../../../../engine/errors.ts';
import type { Lab } from '../../../../engine/manifest/lab.ts';
import type { Warning } from '../../../../engine/measure/warnings.ts';
import type { Outcome } from '../../../../engine/run/run.ts';
import type { Project } from '../../../../engine/source/project.ts';
import { processorOf } from '../../../../engine/target.ts';
import { warmCompiler, watchDownload } from '../../browser/compiler.ts';
import { browserPlatform } from '../../browser/identity.ts';
import { painted, runInBrowser, type Stage } from '../../browser/run.ts';
import { find } from '../../dom.ts';
import { runNativeJob } from '../../native/client.ts';
import { STAGES, StatusView } from '../../ui/status-line.ts';
import type { Place } from '../editor/editor.ts';
import { fromFile, judge, recordedInstead, recordedNative } from './comparisons.ts';
import { type Beside, isSameProject } from './overlay.ts';
import { ResultView } from './result-view.ts';
import { findUndefined } from './ubsan.ts';

export interface RunsOwner {
  lab(): Lab | undefined;
  mark(diagnostics: Diagnostic[]): void;
  goTo(place: Place): void;
}

/** Carries out a bench's runs and shows what comes of them. */
export class Runs {
  readonly #owner: RunsOwner;
  readonly #status: StatusView;
  readonly #view: ResultView;
  #latest: Promise<unknown> = Promise.resolve();

  constructor(root: HTMLElement, owner: RunsOwner) {
    this.#owner = owner;
    this.#status = new StatusView(find(root, '.bench-status'), find(root, 'progress'));
    this.#view = new ResultView(find(root, '.bench-result'), owner.goTo);
  }

  warm(project: Project): void {
    watchDownload(this.#status.showDownload);
    void warmCompiler(project);
  }

  clear(): void {
    void this.#inTurn(async () => {
      this.#status.show('');
      this.#view.clear();
    });
  }

  /** Resolves to the outcome if the run reached its end. Otherwise the page has said why not. */
  run(project: Project, signal: AbortSignal): Promise<Outcome | undefined> {
    return this.#inTurn(() =>
      this.#reporting((onBuilt) => this.#inBrowser(project, signal, onBuilt)),
    );
  }

  runNatively(project: Project, signal: AbortSignal): Promise<Outcome | undefined> {
    return this.#inTurn(() =>
      this.#reporting((onBuilt) => this.#natively(project, signal, onBuilt)),
    );
  }

  /** Looks for undefined behaviour, and leaves the chart as it was. */
  sanitize(project: Project, signal: AbortSignal): Promise<void> {
    return this.#inTurn(async () => {
      watchDownload(this.#status.showDownload);
      this.#view.showFindings([]);
      const { lab, goTo, mark } = this.#owner;
      const onStage = (stage: Stage): void => this.#status.show(STAGES[stage]);
      const found = await findUndefined(project, { signal, onStage, goTo, rules: lab()?.manifest });
      this.#status.show(found ? '' : 'Stopped.');
      this.#view.showFindings(found?.items ?? []);
      mark(found?.diagnostics ?? []);
    });
  }

  /** This and the next throw what went wrong, and then leave the chart as it was. */
  showRecorded(lab: Lab): Promise<Beside> {
    return this.#putBeside(() => recordedNative(lab));
  }

  showFile(file: File, project: Project): Promise<Beside> {
    return this.#putBeside(() =>
      fromFile(file, project, this.#view.resultsOf(project), this.#owner.lab()),
    );
  }

  #putBeside(get: () => Promise<Beside>): Promise<Beside> {
    return this.#inTurn(async () => {
      const beside = await get();
      this.#view.setBeside(beside, this.#owner.lab()?.manifest);
      return beside;
    });
  }

  /** The run before has been stopped, but must finish with the page before anything starts on it. */
  #inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
    const working = this.#latest.then(work);
    this.#latest = working.catch(() => {});
    return working;
  }

  async #reporting(
    work: (onBuilt: (warnings: Diagnostic[]) => void) => Promise<Outcome>,
  ): Promise<Outcome | undefined> {
    const { mark } = this.#owner;
    let warnings: Diagnostic[] = [];
    try {
      const outcome = await work((diagnostics) => {
        warnings = diagnostics;
        mark(warnings);
        this.#view.showBuilt(warnings);
      });
      this.#view.finish();
      this.#status.show('');
      return outcome;
    } catch (error) {
      const failure = toFailure(error);
      const stopped = failure.kind === 'cancelled';
      if (!stopped) mark(failure.diagnostics ?? [...warnings, ...placed(failure)]);
      this.#view.finish(failure);
      this.#status.show(stopped ? 'Stopped.' : '');
      return undefined;
    }
  }

  async #inBrowser(
    project: Project,
    signal: AbortSignal,
    onBuilt: (warnings: Diagnostic[]) => void,
  ): Promise<Outcome> {
    const lab = this.#owner.lab();
    const isUnedited = isSameProject(project, lab?.project);
    const precompiled = isUnedited && Boolean(lab?.manifest.targets.includes('wasm'));
    const warnings: Warning[] = [];
    if (!precompiled) watchDownload(this.#status.showDownload);
    this.#view.begin(project, lab?.manifest, 'wasm');
    const instead = lab && !crossOriginIsolated ? await recordedInstead(lab) : undefined;
    if (instead) this.#view.setBeside(instead, lab?.manifest);
    const { results } = await runInBrowser(project, {
      signal,
      precompiled,
      rules: lab?.manifest,
      onStage: (stage) => this.#status.show(STAGES[stage]),
      onBuilt,
      onWarning: (warning) => {
        warnings.push(warning);
        this.#view.addWarning(warning);
      },
      onOutput: (text) => this.#view.addOutput(text),
      onResults: async (soFar) => {
        this.#status.show('Measuring…', soFar.done);
        this.#view.showResults(soFar);
        await painted();
      },
    });
    if (lab && precompiled && results) {
      const { items, recording } = await judge(lab, results, warnings, browserPlatform());
      this.#view.showClaims(items, recording);
    }
    return { results };
  }

  async #natively(
    project: Project,
    signal: AbortSignal,
    onBuilt: (warnings: Diagnostic[]) => void,
  ): Promise<Outcome> {
    const lab = this.#owner.lab();
    this.#view.begin(project, lab?.manifest, 'native');
    this.#status.show('Compiling natively…');
    const { origin, results, diagnostics, warnings } = await runNativeJob('run', project, {
      signal,
      rules: lab?.manifest,
      onWaiting: () => this.#status.show(STAGES.wait),
      onProgress: (done) => this.#status.show('Measuring natively…', done),
      onOutput: (text) => this.#view.addOutput(text),
    });
    onBuilt(diagnostics);
    for (const warning of warnings) this.#view.addWarning(warning);
    if (results) this.#view.setBeside({ origin, results, from: 'here', project }, lab?.manifest);
    if (lab && results && isSameProject(project, lab.project)) {
      const platform = {
        runner: 'native',
        processor: processorOf(origin.architecture ?? ''),
      } as const;
      this.#view.showClaims((await judge(lab, results, warnings, platform)).items);
    }
    return { results };
  }
}

function placed({ message, file, line }: Failure): Diagnostic[] {
  return line ? [{ severity: 'error', message, file, line }] : [];
}
