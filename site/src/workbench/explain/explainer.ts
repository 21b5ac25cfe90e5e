// The Explain tab: carries out the instrumented runs, and keeps the panel and the editor in step.

import { toFailure } from '../../../../engine/errors.ts';
import type { Setting } from '../../../../engine/explain/points.ts';
import { element, find } from '../../dom.ts';
import { StatusLine } from '../../ui/status-line.ts';
import type { Editor, LineNote } from '../editor/editor.ts';
import { Job, SerialQueue } from '../job.ts';
import type { PanelContext } from '../panel.ts';
import { raceMarks } from '../race-marks.ts';
import styles from './explain.css?inline';
import { explainInBrowser } from './explain-in-browser.ts';
import { ExplainView } from './view.ts';

// The styles are injected here, because Astro would link an imported style sheet from every lesson.
document.head.append(element('style', {}, styles));

export class Explainer {
  readonly #root: HTMLElement;
  readonly #workbench: PanelContext;
  readonly #editor: Editor;
  readonly #status: StatusLine;
  readonly #view: ExplainView;
  #heat: LineNote[] = [];
  readonly #queue = new SerialQueue();

  /** `onSetting` is called when the learner picks another size or thread count to explain. */
  constructor(
    root: HTMLElement,
    workbench: PanelContext,
    editor: Editor,
    onSetting: (setting: Setting | undefined) => void,
  ) {
    this.#root = root;
    this.#workbench = workbench;
    this.#editor = editor;
    this.#status = new StatusLine(find(root, '.explain-status'), workbench.progressBar);
    this.#view = new ExplainView(root, {
      goTo: (place) => void workbench.edit(place),
      onSetting,
      onHeat: (heat) => {
        this.#heat = heat;
        this.updateHeatMap();
      },
    });
  }

  run(setting: Setting | undefined, signal: AbortSignal): Promise<void> {
    return this.#queue.add(() => this.#run(setting, signal));
  }

  /** The editor shows the heat map only while this tab is open and the code is unchanged. */
  updateHeatMap(): void {
    const isCurrent = !this.#root.hidden && this.#root.dataset.stale === undefined;
    this.#editor.annotate(isCurrent ? this.#heat : []);
  }

  invalidate(): void {
    if (this.#root.dataset.stale !== undefined) return;
    this.#setStale(true);
    this.#status.show('The code has changed. Press Explain again.');
  }

  async #run(setting: Setting | undefined, signal: AbortSignal): Promise<void> {
    const { project, subject } = this.#workbench;
    const job = new Job(signal, this.#status);
    this.#setStale(true);
    this.#view.showProblem(undefined);
    try {
      const { explanation, settings } = await explainInBrowser(project, subject, setting, job);
      // A challenge's other files are not the learner's, and are not instrumented.
      const files = subject.challenge ? project.files.slice(0, 1) : project.files;
      this.#view.show({ explanation, settings, files, labels: subject.lab?.manifest });
      this.#status.show('');
      this.#setStale(false);
      if (project !== this.#workbench.project) return this.invalidate();
      this.#workbench.mark(raceMarks(explanation.races, files.length));
      const [hottest] = this.#heat;
      if (hottest && explanation.races.length === 0) void this.#workbench.reveal(hottest);
    } catch (error) {
      const failure = toFailure(error);
      this.#status.show(failure.kind === 'cancelled' ? 'Stopped.' : '');
      if (failure.kind === 'cancelled') return;
      this.#view.showProblem(failure);
      this.#workbench.mark(failure.diagnostics ?? []);
    }
  }

  #setStale(isStale: boolean): void {
    this.#root.toggleAttribute('data-stale', isStale);
    this.updateHeatMap();
  }
}
