import { decompress } from 'fzstd';
import { serveCompiler } from '../../../engine/compile/service.ts';
import type { ToolchainPart } from '../../../engine/compile/toolchain.ts';
import { HotloopError } from '../../../engine/errors.ts';
import { contentHash } from '../../../engine/hash.ts';
import type { Downloads } from './download.ts';

async function expand(file: Downloads[ToolchainPart]): Promise<Uint8Array<ArrayBuffer>> {
  try {
    const compressed = new Uint8Array(await file.compressed.arrayBuffer());
    const content = decompress(compressed) as Uint8Array<ArrayBuffer>;
    if ((await contentHash(content)) === file.hash) return content;
  } catch {
    // Reported below, with the downloads that expand to the wrong thing.
  }
  throw new HotloopError('setup', 'The compiler arrived damaged. Run again to fetch it afresh.');
}

const handle = serveCompiler<Downloads>(
  async (downloads) => ({
    clang: await expand(downloads.clang),
    sysroot: await expand(downloads.sysroot),
    prelude: await expand(downloads.prelude),
  }),
  (event) => postMessage(event),
);
addEventListener('message', ({ data }) => handle(data));
