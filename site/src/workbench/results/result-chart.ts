import type { Manifest } from '../../../../engine/manifest/lab.ts';
import { measuredRows, type Results } from '../../../../engine/measure/results.ts';
import type { Project } from '../../../../engine/source/project.ts';
import { withCacheMarks } from '../../chart/cache-marks.ts';
import { withGhost } from '../../chart/ghost.ts';
import { ChartView } from '../../chart/view.ts';
import { chartViews, type View } from '../../chart/views.ts';
import { element, find } from '../../dom.ts';
import { storedMachine } from '../../storage/machine.ts';
import { type Beside, isSameProject, nameOf, showBeside } from './overlay.ts';

interface OwnRun {
  project: Project;
  results: Results;
  manifest?: Manifest;
}

/** Only a sweep that goes past this can reach the end of a cache. */
const SMALLEST_CACHE_BYTES = 16 * 1024;

/** A bench's chart: the learner's run, their previous one, and perhaps another beside them. */
export class ResultChart {
  readonly #root: HTMLElement;
  readonly #view: ChartView;
  /** It stays until a later run has something to put in its place. */
  #own: OwnRun | undefined;
  #beside: { run: Beside; manifest?: Manifest; wasOffered?: boolean } | undefined;
  #views: View[] = [];
  #ghosts: View[] = [];
  /** The id of the view that the learner has picked, if they have. */
  #picked: string | undefined;

  constructor(root: HTMLElement) {
    this.#root = root;
    this.#view = new ChartView(find(root, '.result-chart'));
    find(root, '[data-action="remove-beside"]').onclick = () => {
      this.setBeside(undefined);
      if (!this.#own) find(root, '.result-empty').hidden = false;
      find(root, '[data-action="open-results"]').focus({ preventScroll: true });
    };
    storedMachine.watch(() => this.#draw());
  }

  /** A run in the browser is starting. What was beside the last one stays only if it still fits. */
  begin(project: Project): void {
    this.#ghosts = this.#views;
    const { run, wasOffered } = this.#beside ?? {};
    const isOfOtherCode = run?.from === 'here' && !isSameProject(run.project, project);
    if (isOfOtherCode || wasOffered) this.setBeside(undefined);
  }

  resultsOf(project: Project): Results | undefined {
    return isSameProject(this.#own?.project, project) ? this.#own?.results : undefined;
  }

  setOwn(own: OwnRun | undefined): void {
    this.#own = own;
    this.#draw();
  }

  setBeside(run: Beside | undefined, manifest?: Manifest): void {
    this.#beside = run && { run, manifest };
    this.#draw();
  }

  offerBeside(run: Beside): void {
    this.#beside ??= { run, manifest: this.#own?.manifest, wasOffered: true };
    this.#draw();
  }

  #offerViews(shown: View | undefined): void {
    const group = find(this.#root, '.chart-views');
    group.hidden = this.#views.length < 2;
    // The buttons stay if they can, so that one of them keeps the focus.
    if (group.textContent !== this.#views.map(({ label }) => label).join('')) {
      group.replaceChildren(
        ...this.#views.map(({ id, label }) =>
          element('button', { class: 'button', value: id }, label),
        ),
      );
    }
    for (const button of group.querySelectorAll('button')) {
      button.ariaPressed = String(button.value === shown?.id);
      button.onclick = () => {
        this.#picked = button.value;
        this.#draw();
      };
    }
  }

  #draw(): void {
    const beside = this.#beside?.run;
    const manifest = (this.#own ?? this.#beside)?.manifest;
    showBeside(
      find(this.#root, '.result-beside'),
      beside,
      this.#beside?.manifest,
      this.#own?.project,
    );

    const hasRows = (results?: Results): results is Results =>
      measuredRows(results?.rows ?? []).length > 0;
    const own = hasRows(this.#own?.results) ? this.#own.results : undefined;
    const other =
      beside && hasRows(beside.results)
        ? { name: nameOf(beside), results: beside.results }
        : undefined;
    this.#views = own || other ? chartViews(own, manifest, other) : [];
    const wanted = this.#picked ?? manifest?.chart.show;
    const shown = this.#views.find(({ id }) => id === wanted) ?? this.#views[0];
    this.#offerViews(shown);
    // Three runs on one chart are more than anyone can read.
    const ghost = other ? undefined : this.#ghosts.find(({ id }) => id === shown?.id);
    const model = shown && withGhost(shown.model, ghost?.model);

    // The caches are this computer's, and say nothing of a run on another.
    const isHere = own !== undefined || beside?.from === 'here';
    const caches = isHere ? storedMachine.read()?.caches : [];
    const isLongEnough = (model?.x.ticks.at(-1)?.value ?? 0) > SMALLEST_CACHE_BYTES;
    find(this.#root, '.chart-hint').hidden = !(model?.x.isSize && isLongEnough && !caches);
    this.#view.draw(model && withCacheMarks(model, caches ?? []));
  }
}
