import { type Failure, toFailure } from '../errors.ts';
import { type Built, Compiler } from './compiler.ts';
import type { Project } from './project.ts';
import type { ToolchainBytes } from './toolchain.ts';

/** `Source` says where the toolchain is: addresses in a browser, paths in Node. */
export type CompilerRequest<Source> =
  | { type: 'load'; source: Source }
  | { type: 'build'; project: Project };

export type CompilerProgress =
  | { stage: 'download'; loaded: number; total: number }
  | { stage: 'start' | 'prelude' | 'compile' };

export type CompilerEvent =
  | { type: 'progress'; progress: CompilerProgress }
  | { type: 'done'; built?: Built }
  | { type: 'failed'; failure: Failure };

export type LoadToolchain<Source> = (
  source: Source,
  onProgress: (progress: CompilerProgress) => void,
) => Promise<ToolchainBytes>;

/** The compiler worker's side of the conversation. Returns the handler for its messages. */
export function serveCompiler<Source>(
  load: LoadToolchain<Source>,
  post: (event: CompilerEvent) => void,
): (request: CompilerRequest<Source>) => Promise<void> {
  let compiler: Compiler | undefined;
  const report = (progress: CompilerProgress): void => post({ type: 'progress', progress });

  async function handle(request: CompilerRequest<Source>): Promise<Built | undefined> {
    if (request.type === 'load') {
      const parts = await load(request.source, report);
      report({ stage: 'start' });
      compiler = await Compiler.load(parts);
      return undefined;
    }
    if (!compiler) throw new Error('The compiler was asked to build before it had loaded.');
    if (!compiler.hasPrelude(request.project.build)) {
      report({ stage: 'prelude' });
      await compiler.prelude(request.project.build);
    }
    report({ stage: 'compile' });
    return compiler.build(request.project);
  }

  return async (request) => {
    try {
      post({ type: 'done', built: await handle(request) });
    } catch (error) {
      post({ type: 'failed', failure: toFailure(error) });
    }
  };
}
