import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { serveStatic } from '@hono/node-server/serve-static';
import { Hono, type MiddlewareHandler } from 'hono';
import { getMimeType } from 'hono/utils/mime';
import { ASSET_FOLDER } from '../../engine/compile/toolchain.ts';
import { messageOf } from '../../engine/errors.ts';
import type { Asset } from '../site/assets.ts';
import { FOR_EVER, IMMUTABLE_FOLDERS, ISOLATION_HEADERS } from '../site/hosts.ts';

const headers =
  (base: string): MiddlewareHandler =>
  async (context, next) => {
    await next();
    for (const [name, value] of Object.entries(ISOLATION_HEADERS)) context.header(name, value);
    context.header('X-Content-Type-Options', 'nosniff');
    if (context.res.headers.has('Cache-Control')) return;
    const forever =
      context.res.ok &&
      IMMUTABLE_FOLDERS.some((name) => context.req.path.startsWith(`${base}${name}/`));
    context.header('Cache-Control', forever ? FOR_EVER : 'no-cache');
  };

/** Serves the assets that are made on demand. */
export function assetApp(base: string, assets: () => Promise<Map<string, Asset>>): Hono {
  const prefix = `${base}${ASSET_FOLDER}/`;
  return new Hono()
    .use(headers(base))
    .get(`${prefix}*`, async (context, next) => {
      const name = context.req.path.slice(prefix.length);
      const content = await (await assets()).get(name)?.();
      if (!content) return next();
      return context.body(content, 200, {
        'Content-Type': getMimeType(name) ?? 'application/octet-stream',
        'Content-Length': String(content.length),
      });
    })
    .onError((error, context) => {
      console.error(`Could not make ${context.req.path}: ${messageOf(error)}`);
      return context.text(messageOf(error), 500);
    });
}

/** Serves a folder under `base`, as a static host would, with `assets` and `routes` on top. */
export function siteApp(
  folder: string,
  base: string,
  assets = new Map<string, Asset>(),
  routes = new Hono(),
): Hono {
  const app = assetApp(base, async () => assets).route('/', routes);
  if (base !== '/') {
    app.on('GET', ['/', base.slice(0, -1)], (context) => context.redirect(base));
  }
  const rewriteRequestPath = (path: string): string => path.slice(base.length - 1);
  app.get(`${base}*`, serveStatic({ root: folder, rewriteRequestPath }));
  app.notFound(async (context) =>
    context.html(await readFile(join(folder, '404.html'), 'utf8'), 404),
  );
  return app;
}
