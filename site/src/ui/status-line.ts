import type { DownloadProgress } from '../browser/download.ts';
import type { Stage } from '../browser/run.ts';
import { showText } from '../dom.ts';

export const STAGES: Record<Stage, string> = {
  fetch: 'Getting ready…',
  wait: 'Waiting for the processor: one job runs at a time…',
  start: 'Starting the compiler…',
  prelude: 'Precompiling the standard headers for these options…',
  compile: 'Compiling…',
  run: 'Running…',
};

const megabytes = (bytes: number): string => (bytes / 1e6).toFixed(0);

/** A status message and a progress bar. The bar never animates, because that costs a core. */
export class StatusLine {
  readonly #text: HTMLElement;
  readonly #bar: HTMLProgressElement;
  #run: { text: string; done?: number } = { text: '' };
  #download: DownloadProgress | undefined;

  constructor(text: HTMLElement, bar: HTMLProgressElement) {
    this.#text = text;
    this.#bar = bar;
  }

  show(text: string, done?: number): void {
    this.#run = { text, done };
    this.#draw();
  }

  readonly showDownload = (progress: DownloadProgress | undefined): void => {
    this.#download = progress;
    this.#draw();
  };

  #draw(): void {
    let { text, done } = this.#run;
    if (this.#download && done === undefined) {
      const { loaded, total } = this.#download;
      text = `Downloading the compiler, once: ${megabytes(loaded)} of ${megabytes(total)} MB`;
      done = loaded / total;
    }
    showText(this.#text, text);
    this.#bar.hidden = done === undefined;
    this.#bar.value = done ?? 0;
  }
}
