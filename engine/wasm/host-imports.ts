import type { ProgramEvent } from '../harness/program.ts';
import { LIMITS } from '../limits.ts';

const FLUSH_MS = 30;
const BAD_DESCRIPTOR = 8;

/**
 * The host's side of wasm-kernels/harness/wasm/imports.js. Every address comes from the program,
 * and a bad one throws a RangeError, which ends the run as a crash.
 */
export class HostImports {
  readonly #memory: WebAssembly.Memory;
  readonly #post: (event: ProgramEvent) => void;
  readonly #outputDecoder = new TextDecoder();
  #mailbox = 0;
  #pendingOutput = '';
  #outputBytes = 0;
  #flushTimer: ReturnType<typeof setTimeout> | undefined;

  constructor(memory: WebAssembly.Memory, post: (event: ProgramEvent) => void) {
    this.#memory = memory;
    this.#post = post;
  }

  send(address: number, length: number, mailbox: number): void {
    this.#mailbox = mailbox;
    this.flush();
    const bytes = this.#copy(address, Math.min(length, LIMITS.messageBytes));
    this.#post({ type: 'message', text: new TextDecoder().decode(bytes) });
  }

  /** WASI's `fd_write`. Output is posted in batches, so that a flood cannot freeze the page. */
  write(descriptor: number, vectors: number, count: number, writtenAt: number): number {
    if (descriptor !== 1 && descriptor !== 2) return BAD_DESCRIPTOR;
    const view = new DataView(this.#memory.buffer);
    let written = 0;
    for (let vector = vectors; vector < vectors + 8 * count; vector += 8) {
      const length = view.getUint32(vector + 4, true);
      // One byte over the limit is enough for the session to see that it was passed.
      const kept = Math.min(length, LIMITS.outputBytes + 1 - this.#outputBytes);
      const bytes = this.#copy(view.getUint32(vector, true), kept);
      this.#pendingOutput += this.#outputDecoder.decode(bytes, { stream: true });
      this.#outputBytes += kept;
      written += length;
    }
    view.setUint32(writtenAt, written, true);
    if (this.#outputBytes > LIMITS.outputBytes) this.flush(true);
    else this.#flushTimer ??= setTimeout(() => this.flush(), FLUSH_MS);
    return 0;
  }

  flush(last = false): void {
    clearTimeout(this.#flushTimer);
    this.#flushTimer = undefined;
    if (last) this.#pendingOutput += this.#outputDecoder.decode();
    if (this.#pendingOutput) this.#post({ type: 'output', text: this.#pendingOutput });
    this.#pendingOutput = '';
  }

  /** Puts a command in the mailbox (a length, then the text) and wakes the harness. */
  deliver(command: string): void {
    const bytes = new TextEncoder().encode(command);
    new Uint8Array(this.#memory.buffer).set(bytes, this.#mailbox + 4);
    const length = new Int32Array(this.#memory.buffer, this.#mailbox, 1);
    Atomics.store(length, 0, bytes.length);
    Atomics.notify(length, 0);
  }

  /** TextDecoder refuses shared memory. */
  #copy(address: number, length: number): Uint8Array {
    return new Uint8Array(this.#memory.buffer, address, length).slice();
  }
}
