import { HotloopError, onAbort } from '../errors.ts';
import { LIMITS } from '../limits.ts';
import type { Port, Spawn } from '../port.ts';
import type { Built } from './compiler.ts';
import { type Project, requireBuildable } from './project.ts';
import type { CompilerEvent, CompilerRequest, CompilerStage } from './service.ts';

export interface CompileOptions {
  signal?: AbortSignal;
  onStage?: (stage: CompilerStage) => void;
}

/** The compiler, in a worker that starts when first needed and again after it has been stopped. */
export class CompilerClient<Source> {
  readonly #spawn: Spawn<CompilerRequest<Source>, CompilerEvent>;
  readonly #source: Source;
  #port: Port<CompilerRequest<Source>> | undefined;
  #loaded = false;
  #listener: ((event: CompilerEvent) => void) | undefined;
  #queue: Promise<unknown> = Promise.resolve();

  constructor(spawn: Spawn<CompilerRequest<Source>, CompilerEvent>, source: Source) {
    this.#spawn = spawn;
    this.#source = source;
  }

  async build(project: Project, options: CompileOptions = {}): Promise<Built> {
    requireBuildable(project);
    return this.#inTurn(options.signal, async () => {
      await this.#load(options);
      const built = await this.#ask({ type: 'build', project }, options, LIMITS.compileSeconds);
      if (!built) throw new Error('The compiler returned no module.');
      return built;
    });
  }

  close(): void {
    this.#port?.kill();
    this.#port = undefined;
    this.#loaded = false;
  }

  /** Jobs run one at a time. One that is stopped while it waits leaves the others alone. */
  #inTurn<Result>(signal: AbortSignal | undefined, job: () => Promise<Result>): Promise<Result> {
    return new Promise((resolve, reject) => {
      const stopListening = onAbort(signal, reject);
      this.#queue = this.#queue.then(() => {
        stopListening();
        return signal?.aborted ? undefined : job().then(resolve, reject);
      });
    });
  }

  async #load(options: CompileOptions): Promise<void> {
    if (this.#loaded) return;
    try {
      await this.#ask({ type: 'load', source: this.#source }, options);
      this.#loaded = true;
    } catch (error) {
      this.close();
      throw error;
    }
  }

  async #ask(
    request: CompilerRequest<Source>,
    { signal, onStage }: CompileOptions,
    seconds?: number,
  ): Promise<Built | undefined> {
    const answer = Promise.withResolvers<Built | undefined>();
    const abandon = (error: HotloopError): void => {
      this.close();
      answer.reject(error);
    };
    this.#listener = (event) => {
      if (event.type === 'stage') onStage?.(event.stage);
      else if (event.type === 'done') answer.resolve(event.built);
      else answer.reject(HotloopError.from(event.failure));
    };
    this.#port ??= this.#start();
    this.#port.post(request);
    const timer = seconds && setTimeout(() => abandon(tooSlow(seconds)), seconds * 1000);
    const stopListening = onAbort(signal, abandon);
    try {
      return await answer.promise;
    } finally {
      clearTimeout(timer);
      stopListening();
      this.#listener = undefined;
    }
  }

  #start(): Port<CompilerRequest<Source>> {
    const port = this.#spawn({
      onEvent: (event) => {
        if (this.#port === port) this.#listener?.(event);
      },
      onBroken: (reason) => {
        if (this.#port !== port) return;
        this.close();
        const message = `The compiler stopped unexpectedly (${reason}). Run again to restart it.`;
        this.#listener?.({ type: 'failed', failure: { kind: 'setup', message } });
      },
    });
    return port;
  }
}

function tooSlow(seconds: number): HotloopError {
  const advice = 'Look for a runaway template, macro or constexpr loop.';
  return new HotloopError('compile', `The compiler did not finish in ${seconds} s. ${advice}`);
}
