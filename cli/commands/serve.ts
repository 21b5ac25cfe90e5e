import { Course } from '../../engine/node/course.ts';
import { ROOT } from '../../engine/node/paths.ts';
import { siteAssets } from '../site/assets.ts';
import { LOOPBACK, listen } from '../site/listen.ts';
import { ensurePages, normaliseBase } from '../site/pages.ts';
import { siteApp } from '../site/server.ts';
import { WasmTools } from '../toolchain/wasm.ts';

export interface ServeOptions {
  port: number;
  host: string;
  base: string;
}

export async function serve(options: ServeOptions): Promise<void> {
  const base = normaliseBase(options.base);
  const tools = await WasmTools.ensure();
  const pages = await ensurePages(tools.toolchain, base);
  // Labs compile when they are first asked for, so a larger course does not make a slower start.
  const assets = await siteAssets(tools, new Course(ROOT), 'quick');
  const { origin } = await listen(siteApp(pages, base, assets), options.port, options.host);

  console.log(`\nHotloop is at ${origin}${base}`);
  if (![LOOPBACK, 'localhost', '::1'].includes(options.host)) {
    console.error('Other computers need HTTPS to run labs: see docs/hosting.md.');
  }
  console.error('Press Ctrl+C to stop.');
}
