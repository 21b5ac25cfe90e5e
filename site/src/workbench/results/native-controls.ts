// The links that put a native run beside the browser's, or take the code away to build it.

import { messageOf } from '../../../../engine/errors.ts';
import type { Lab } from '../../../../engine/manifest/lab.ts';
import type { Results } from '../../../../engine/measure/results.ts';
import type { Project } from '../../../../engine/source/project.ts';
import { find, showText } from '../../dom.ts';
import { nativeToken, watchNativeToken } from '../../native/token.ts';
import type { Runs } from './benchmark-runner.ts';

export interface NativeControlsOwner {
  project(): Project;
  lab(): Lab | undefined;
  runs(): Promise<Runs>;
  showResults(): void;
  onRecorded(lab: Lab, results: Results): void;
}

export class NativeControls {
  readonly #root: HTMLElement;
  readonly #owner: NativeControlsOwner;

  constructor(root: HTMLElement, owner: NativeControlsOwner) {
    this.#root = root;
    this.#owner = owner;
    const picker = find<HTMLInputElement>(root, '.result-native input');
    picker.onchange = () => {
      this.openResults([...(picker.files ?? [])]);
      picker.value = '';
    };
    this.#button('open-results').onclick = () => picker.click();
    this.#button('recorded').onclick = () => void this.showRecorded();
    this.#button('cmake').onclick = () =>
      this.#attempt(async () => {
        (await import('../../native/cmake-download.ts')).downloadCmakeProject(owner.project());
      });
    watchNativeToken(() => this.refresh());
  }

  /** Shows only what can work with this lab and this server. */
  refresh(): void {
    const lab = this.#owner.lab();
    const isNative = lab?.manifest.targets.includes('native') ?? true;
    this.#button('recorded').hidden = !lab || !isNative;
    this.#button('run-native').hidden = !nativeToken();
    const onlyRecorded = lab?.manifest.targets.includes('wasm') === false && !nativeToken();
    find(this.#root, '.empty-own').hidden = onlyRecorded;
    find(this.#root, '.empty-recorded').hidden = !onlyRecorded;
    find(this.#root, '.native-hint').hidden = Boolean(nativeToken());
  }

  showRecorded(): Promise<void> {
    return this.#attempt(async () => {
      const lab = this.#owner.lab();
      if (!lab) return;
      const { results } = await (await this.#owner.runs()).showRecorded(lab);
      this.#owner.onRecorded(lab, results);
    });
  }

  openResults([file, ...others]: File[]): void {
    void this.#attempt(async () => {
      if (others.length > 0) throw new Error('Drop one results file at a time.');
      if (file) await (await this.#owner.runs()).showFile(file, this.#owner.project());
    });
  }

  async #attempt(work: () => Promise<void>): Promise<void> {
    const problem = find(this.#root, '.native-problem');
    this.#owner.showResults();
    showText(problem, '');
    try {
      await work();
    } catch (error) {
      showText(problem, messageOf(error));
      problem.scrollIntoView({ block: 'nearest' });
    }
  }

  #button(action: string): HTMLButtonElement {
    return find<HTMLButtonElement>(this.#root, `[data-action="${action}"]`);
  }
}
