// The little of the Timeline tab that is always loaded: when it shows, and its two buttons.

import type { Diagnostic } from '../../../../engine/errors.ts';
import type { Lab } from '../../../../engine/manifest/lab.ts';
import type { Project } from '../../../../engine/source/project.ts';
import type { Target } from '../../../../engine/target.ts';
import { hasMarks } from '../../../../engine/timeline/marks.ts';
import { find } from '../../dom.ts';
import { nativeToken, watchNativeToken } from '../../native/token.ts';
import type { Place } from '../editor/editor.ts';
import type { Recorder } from './recorder.ts';

export interface TimelineOwner {
  project(): Project;
  lab(): Lab | undefined;
  mayRunNatively(): boolean;
  /** Does a job that Stop can end. */
  start(job: (signal: AbortSignal) => Promise<void>): Promise<void>;
  load<Module>(loading: Promise<Module>): Promise<Module>;
  mark(diagnostics: Diagnostic[]): void;
  goTo(place: Place): void;
  showResults(): void;
}

export class TimelineTab {
  readonly #tab: HTMLElement;
  readonly #panel: HTMLElement;
  readonly #owner: TimelineOwner;
  #recorder: Promise<Recorder> | undefined;
  #target: Target = 'wasm';

  constructor(root: HTMLElement, owner: TimelineOwner) {
    this.#tab = find(root, '[data-tab="timeline"]');
    this.#panel = find(root, '.bench-timeline');
    this.#owner = owner;
    find(this.#panel, '[data-action="record"]').onclick = () => this.#record('wasm');
    find(this.#panel, '[data-action="record-native"]').onclick = () => this.#record('native');
    find(this.#panel, 'select').onchange = () => this.#record(this.#target);
    watchNativeToken(() => this.refresh());
  }

  /** Offers only what can work with this code, this lab and this server. */
  refresh(): void {
    const { project, lab, showResults } = this.#owner;
    const runsOn = (target: Target): boolean => lab()?.manifest.targets.includes(target) ?? true;
    const isNative = runsOn('native') && Boolean(nativeToken());
    find(this.#panel, '[data-action="record"]').hidden = !runsOn('wasm');
    find(this.#panel, '[data-action="record-native"]').hidden = !isNative;
    this.#tab.hidden = !hasMarks(project()) || !(isNative || runsOn('wasm'));
    if (this.#tab.hidden && !this.#panel.hidden) showResults();
    void this.#recorder?.then((recorder) => recorder.refresh());
  }

  #record(target: Target): void {
    if (target === 'native' && !this.#owner.mayRunNatively()) return;
    this.#target = target;
    this.#recorder ??= this.#owner
      .load(import('./recorder.ts'))
      .then(({ Recorder }) => new Recorder(this.#panel, this.#owner));
    void this.#owner.start(async (signal) => (await this.#recorder)?.record(target, signal));
  }
}
