import { availableParallelism } from 'node:os';
import type { CompileOptions, CompilerClient } from '../../engine/compile/client.ts';
import type { Jobs } from '../../engine/compile/service.ts';
import { nodeCompiler, type ToolchainPaths } from '../../engine/node/wasm.ts';
import type { Project } from '../../engine/source/project.ts';

/** Each worker holds Clang and its headers, which take some 400 MB. */
const MOST_WORKERS = 4;

type Client = CompilerClient<ToolchainPaths>;

/** Compiles side by side. A second worker starts only when a job arrives while the first is busy. */
export class CompilerPool {
  readonly #all: Client[];
  /** A stack, so that the worker which has warmed up is the one that is used again. */
  readonly #idle: Client[];
  readonly #waiting: ((client: Client) => void)[] = [];

  constructor(paths: ToolchainPaths) {
    const length = Math.min(availableParallelism(), MOST_WORKERS);
    this.#all = Array.from({ length }, () => nodeCompiler(paths));
    this.#idle = [...this.#all];
  }

  async run<Job extends keyof Jobs>(
    job: Job,
    project: Project,
    options?: CompileOptions,
  ): Promise<Jobs[Job]> {
    const client =
      this.#idle.pop() ?? (await new Promise<Client>((take) => this.#waiting.push(take)));
    try {
      return await client.run(job, project, options);
    } finally {
      const next = this.#waiting.shift();
      if (next) next(client);
      else this.#idle.push(client);
    }
  }

  close(): void {
    for (const client of this.#all) client.close();
  }
}
