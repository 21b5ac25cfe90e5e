// Around `npm pack`: puts the toolchain and the site in the tarball, so that it needs no Emscripten.
import { cp, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { PREBUILT, PREBUILT_KINDS, type PrebuiltKind } from '../toolchain/package.ts';
import { ensurePages } from '../toolchain/site/pages.ts';
import { WasmTools } from '../toolchain/wasm/tools.ts';

export function afterPack(): Promise<void> {
  return rm(PREBUILT, { recursive: true, force: true });
}

export async function beforePack(): Promise<void> {
  const tools = await WasmTools.ensure();
  const folders: Record<PrebuiltKind, string> = {
    runtime: dirname(tools.sandbox.runtime),
    toolchain: dirname(tools.paths.prelude),
    site: await ensurePages(tools, '/'),
  };
  await afterPack();
  for (const kind of PREBUILT_KINDS) {
    await cp(folders[kind], join(PREBUILT, kind), { recursive: true });
  }
}
