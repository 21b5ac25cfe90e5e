import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { getRequestListener } from '@hono/node-server';
import { dev as startAstro } from 'astro';
import { ASSET_FOLDER } from '../engine/compile/toolchain.ts';
import { Course } from '../engine/node/course.ts';
import { ROOT } from '../engine/node/paths.ts';
import { DEFAULT_PORT, LOOPBACK } from '../toolchain/server/defaults.ts';
import { assetApp } from '../toolchain/server/site-app.ts';
import { siteAssets } from '../toolchain/site/assets.ts';
import { ISOLATION_HEADERS } from '../toolchain/site/hosts.ts';
import { SITE, siteEnvironment } from '../toolchain/site/pages.ts';
import { WasmTools } from '../toolchain/wasm/tools.ts';

/** Astro's development server, which reloads lessons, plus the same for labs. */
export async function dev(args: string[]): Promise<void> {
  const { port = DEFAULT_PORT } = parseArgs({ args, options: { port: { type: 'string' } } }).values;
  const tools = await WasmTools.ensure();
  const sources = ['wasm-kernels', 'exercises'].map((name) => join(ROOT, name));
  // The course is read afresh for each request, so an edited lab is compiled when it is next run.
  const serveAsset = getRequestListener(
    assetApp('/', () => siteAssets(tools, new Course(ROOT), 'quick')).fetch,
  );

  Object.assign(process.env, siteEnvironment(tools.toolchain, '/'));
  process.chdir(SITE);
  await startAstro({
    server: { host: LOOPBACK, port: Number(port), headers: ISOLATION_HEADERS },
    vite: {
      server: { fs: { allow: [ROOT] } },
      plugins: [
        {
          name: 'hotloop-labs',
          configureServer({ middlewares, watcher, ws }) {
            middlewares.use((request, response, next) => {
              if (request.url?.startsWith(`/${ASSET_FOLDER}/`)) void serveAsset(request, response);
              else next();
            });
            watcher.add(sources).on('all', (_, path) => {
              if (sources.some((folder) => path.startsWith(folder)))
                ws.send({ type: 'full-reload' });
            });
          },
        },
      ],
    },
  });
}
