import type { Project } from '../../../engine/compile/project.ts';
import type { Manifest } from '../../../engine/course/lab.ts';
import { type Diagnostic, type Failure, toFailure } from '../../../engine/errors.ts';
import type { Outcome } from '../../../engine/run.ts';
import { warmCompiler, watchDownload } from '../browser/compiler.ts';
import { runInBrowser } from '../browser/run.ts';
import { find } from '../dom.ts';
import type { Place } from './editor.ts';
import { ResultView } from './result-view.ts';
import { STAGES, StatusView } from './status-view.ts';

export interface RunsOwner {
  manifest(): Manifest | undefined;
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
    this.#showDownload();
    void warmCompiler(project);
  }

  clear(): void {
    this.#latest = this.#latest.then(() => {
      this.#status.show('');
      this.#view.clear();
    });
  }

  /** Resolves to the outcome if the run reached its end. Otherwise the page has said why not. */
  run(
    project: Project,
    options: { signal: AbortSignal; precompiled: boolean },
  ): Promise<Outcome | undefined> {
    // The run before has been stopped, but must finish with the page before this one starts on it.
    const running = this.#latest.then(() => this.#run(project, options));
    this.#latest = running;
    return running;
  }

  async #run(
    project: Project,
    options: { signal: AbortSignal; precompiled: boolean },
  ): Promise<Outcome | undefined> {
    const { mark } = this.#owner;
    const manifest = this.#owner.manifest();
    let warnings: Diagnostic[] = [];
    if (!options.precompiled) this.#showDownload();
    this.#view.begin(project, manifest);
    try {
      const outcome = await runInBrowser(project, {
        ...options,
        rules: manifest,
        onStage: (stage) => this.#status.show(STAGES[stage]),
        onBuilt: (diagnostics) => {
          warnings = diagnostics;
          mark(warnings);
          this.#view.showBuilt(warnings);
        },
        onWarning: (warning) => this.#view.addWarning(warning),
        onOutput: (text) => this.#view.addOutput(text),
        onResults: async (results) => {
          this.#status.show('Measuring…', results.done);
          this.#view.showResults(results);
          await painted();
        },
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

  #showDownload(): void {
    watchDownload(this.#status.showDownload);
  }
}

function placed({ message, file, line }: Failure): Diagnostic[] {
  return line ? [{ severity: 'error', message, file, line }] : [];
}

/** Waits until the browser has drawn, so that drawing and timing take turns. */
function painted(): Promise<void> {
  if (document.hidden) return Promise.resolve();
  return new Promise((resolve) => {
    requestAnimationFrame(() => requestAnimationFrame(() => resolve()));
    // No frame ever comes if the tab is hidden just now.
    setTimeout(resolve, 200);
  });
}
