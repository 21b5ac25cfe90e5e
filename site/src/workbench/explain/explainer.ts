// The Explain tab: carries out the instrumented runs, and keeps the panel and the editor in step.

import { type Diagnostic, toFailure } from '../../../../engine/errors.ts';
import type { Setting } from '../../../../engine/explain/points.ts';
import type { Project } from '../../../../engine/source/project.ts';
import { element, find } from '../../dom.ts';
import { StatusView } from '../../ui/status-line.ts';
import type { Editor, LineNote, Place } from '../editor/editor.ts';
import { raceMarks } from '../race-marks.ts';
import styles from './explain.css?inline';
import { explainInBrowser, type Subject } from './jobs.ts';
import { ExplainView } from './view.ts';

// Astro would link an imported style sheet from every lesson.
document.head.append(element('style', {}, styles));

export interface ExplainerOwner {
  project(): Project;
  mark(diagnostics: Diagnostic[]): void;
  goTo(place: Place): void;
  /** Asks for another run, at this size or count of threads. */
  explain(setting: Setting | undefined): void;
}

export class Explainer {
  readonly #root: HTMLElement;
  readonly #owner: ExplainerOwner;
  readonly #editor: Editor;
  readonly #status: StatusView;
  readonly #view: ExplainView;
  #heat: LineNote[] = [];
  #latest: Promise<void> = Promise.resolve();

  constructor(root: HTMLElement, owner: ExplainerOwner, editor: Editor) {
    this.#root = root;
    this.#owner = owner;
    this.#editor = editor;
    const bar = find<HTMLProgressElement>(root.closest('.bench') ?? root, 'progress');
    this.#status = new StatusView(find(root, '.explain-status'), bar);
    this.#view = new ExplainView(root, {
      goTo: owner.goTo,
      onSetting: owner.explain,
      onHeat: (heat) => {
        this.#heat = heat;
        this.refresh();
      },
    });
  }

  /** The run before has been stopped, but must finish with the page before this one starts on it. */
  run(subject: Subject, setting: Setting | undefined, signal: AbortSignal): Promise<void> {
    this.#latest = this.#latest.then(() => this.#run(subject, setting, signal));
    return this.#latest;
  }

  /** The heat shows only beside the panel that explains it, and only on the code that it is of. */
  refresh(): void {
    const isCurrent = !this.#root.hidden && this.#root.dataset.stale === undefined;
    this.#editor.annotate(isCurrent ? this.#heat : []);
  }

  outdate(): void {
    if (this.#root.dataset.stale !== undefined) return;
    this.#setStale(true);
    this.#status.show('The code has changed. Press Explain again.');
  }

  async #run(subject: Subject, setting: Setting | undefined, signal: AbortSignal): Promise<void> {
    const project = this.#owner.project();
    const job = { signal, status: this.#status };
    this.#setStale(true);
    this.#view.showProblem(undefined);
    try {
      const { explanation, settings } = await explainInBrowser(project, subject, setting, job);
      const files = subject.challenge ? project.files.slice(0, 1) : project.files;
      this.#view.show({ explanation, settings, files, labels: subject.lab?.manifest });
      this.#status.show('');
      this.#setStale(false);
      if (project !== this.#owner.project()) return this.outdate();
      this.#owner.mark(raceMarks(explanation.races, files.length));
      const [hottest] = this.#heat;
      if (hottest && explanation.races.length === 0) this.#editor.reveal(hottest.line);
    } catch (error) {
      const failure = toFailure(error);
      this.#status.show(failure.kind === 'cancelled' ? 'Stopped.' : '');
      if (failure.kind === 'cancelled') return;
      this.#view.showProblem(failure);
      this.#owner.mark(failure.diagnostics ?? []);
    }
  }

  #setStale(isStale: boolean): void {
    this.#root.toggleAttribute('data-stale', isStale);
    this.refresh();
  }
}
