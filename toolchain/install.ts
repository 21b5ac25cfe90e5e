import { HotloopError, messageOf } from '../engine/errors.ts';
import { installInto, programFolders, type Tool } from './bootstrap/installers.mjs';
import { cachedBuild, keyOf } from './cache.ts';
import { step } from './progress.ts';
import { run } from './run.ts';

/** Installs a tool in the cache, unless it is there. Returns the folders that hold its programs. */
export async function install(tool: Tool): Promise<string[]> {
  const key = keyOf([process.platform, process.arch, ...tool.conda]);
  const make = (folder: string): Promise<void> =>
    step(`Installing ${tool.title}`, (onLine) =>
      installInto(tool, folder, (program, args) => run(program, args, { onLine })),
    ).catch((error: unknown) => {
      throw new HotloopError('setup', messageOf(error));
    });
  return programFolders(await cachedBuild('conda', key, make, Number.POSITIVE_INFINITY));
}
