// Carries out the Timeline tab's recordings, on either target.

import { toFailure } from '../../../../engine/errors.ts';
import { describeSetting } from '../../../../engine/explain/sentences.ts';
import type { Point } from '../../../../engine/harness/protocol.ts';
import type { Selector } from '../../../../engine/manifest/lab.ts';
import type { Project } from '../../../../engine/source/project.ts';
import type { Target } from '../../../../engine/target.ts';
import {
  defaultSelector,
  findPoint,
  recordTimeline,
  type Timeline,
} from '../../../../engine/timeline/record.ts';
import { runCompiler, watchDownload } from '../../browser/compiler.ts';
import { type LockOptions, withCpu } from '../../browser/cpu-lock.ts';
import { launchInBrowser } from '../../browser/launch.ts';
import { fetchModule, painted, requireThreads } from '../../browser/run.ts';
import { element, find } from '../../dom.ts';
import { runNativeJob } from '../../native/client.ts';
import { problemItems } from '../../ui/problems.ts';
import { STAGES, StatusView } from '../../ui/status-line.ts';
import { isSameProject } from '../results/overlay.ts';
import type { TimelineOwner } from './panel.ts';
import styles from './timeline.css?inline';
import { TimelineView } from './view.ts';

// Astro would link an imported style sheet from every lesson.
document.head.append(element('style', {}, styles));

export class Recorder {
  readonly #root: HTMLElement;
  readonly #owner: TimelineOwner;
  readonly #status: StatusView;
  readonly #select: HTMLSelectElement;
  readonly #view: TimelineView;
  #shown: { project: Project; points: Point[] } | undefined;
  #isRecording = false;
  #latest: Promise<void> = Promise.resolve();

  constructor(root: HTMLElement, owner: TimelineOwner) {
    this.#root = root;
    this.#owner = owner;
    const bar = find<HTMLProgressElement>(root.closest('.bench') ?? root, 'progress');
    this.#status = new StatusView(find(root, '.timeline-status'), bar);
    this.#select = find<HTMLSelectElement>(root, 'select');
    this.#view = new TimelineView(find(root, '.timeline-body'));
  }

  /** The recording before has been stopped, but must finish with the page first. */
  record(target: Target, signal: AbortSignal): Promise<void> {
    this.#latest = this.#latest.then(() => this.#record(target, signal));
    return this.#latest;
  }

  refresh(): void {
    if (!this.#shown || this.#isRecording) return;
    const isStale = !isSameProject(this.#shown.project, this.#owner.project());
    this.#root.toggleAttribute('data-stale', isStale);
    this.#status.show(isStale ? 'The code has changed. Record it again.' : '');
  }

  async #record(target: Target, signal: AbortSignal): Promise<void> {
    const { lab, mark, goTo } = this.#owner;
    const [project, manifest] = [this.#owner.project(), lab()?.manifest];
    const chosen = this.#shown?.points[this.#select.selectedIndex];
    const point = chosen
      ? { variant: chosen.variant, args: chosen.args, threads: chosen.threads }
      : manifest && defaultSelector(manifest);
    const lock = { signal, onWaiting: () => this.#status.show(STAGES.wait) };
    const problems = find(this.#root, '.result-problems');
    problems.replaceChildren();
    this.#root.toggleAttribute('data-stale', true);
    this.#isRecording = true;
    try {
      const timeline = await (target === 'native'
        ? this.#natively(project, point, lock)
        : this.#inBrowser(project, point, lock));
      this.#shown = { project, points: timeline.points };
      this.#offer(timeline);
      this.#view.show(timeline, target);
      this.#isRecording = false;
      this.refresh();
    } catch (error) {
      this.#isRecording = false;
      const failure = toFailure(error);
      this.#status.show(failure.kind === 'cancelled' ? 'Stopped.' : '');
      if (failure.kind === 'cancelled') return;
      problems.append(...problemItems(failure, { compiler: [], measurement: [] }, goTo));
      mark(failure.diagnostics ?? []);
    }
  }

  #offer({ points, point }: Timeline): void {
    const labels = this.#owner.lab()?.manifest ?? {};
    const label = (one: Point): string => `${one.variant}: ${describeSetting(one, labels)}`;
    this.#select.replaceChildren(...points.map((one) => element('option', {}, label(one))));
    this.#select.selectedIndex = point.index;
    this.#select.hidden = false;
  }

  async #inBrowser(
    project: Project,
    point: Selector | undefined,
    lock: LockOptions,
  ): Promise<Timeline> {
    requireThreads();
    const { signal } = lock;
    const isPrecompiled = isSameProject(project, this.#owner.lab()?.project);
    this.#status.show(STAGES.fetch);
    if (!isPrecompiled) watchDownload(this.#status.showDownload);
    const { module } = isPrecompiled
      ? await fetchModule(project, signal)
      : await runCompiler('build', project, {
          ...lock,
          onStage: (stage) => this.#status.show(STAGES[stage]),
        });
    return withCpu(async () => {
      this.#status.show('Recording…');
      await painted();
      const choose = (points: Point[]): Point | undefined => findPoint(points, point);
      return recordTimeline(launchInBrowser(module), { signal, choose });
    }, lock);
  }

  #natively(project: Project, point: Selector | undefined, lock: LockOptions): Promise<Timeline> {
    this.#status.show('Compiling and recording natively…');
    return runNativeJob('timeline', project, { ...lock, point });
  }
}
