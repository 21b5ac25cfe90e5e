// A host like GitHub Pages: files under a sub-path, and no headers of ours.
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { getMimeType } from 'hono/utils/mime';

const NEXT_RELEASE = 'feedfacefeedface';
/** The next release's offline copy leaves these out, so that only the first takes long to save. */
const BULK = /ch(0[2-9]|1\d)\/|^pagefind\/fragment|^_hotloop\/.*\.wasm$/;

export async function staticHost(folder, base) {
  const [release] = readdirSync(join(folder, 'data'));
  const host = { isUpgraded: false, isDown: false, failing: /$^/, requests: [] };

  /** The next release has the same files, but every script, style and datum has a new name. */
  const upgraded = (path) => {
    if (/^_astro\/(?!next\/)/.test(path) || path.includes(release)) throw new Error('It has gone.');
    const content = readFileSync(
      join(folder, path.replace('next/', '').replace(NEXT_RELEASE, release)),
    );
    if (!/\.(html|js|css|json)$/.test(path) || path.startsWith('_hotloop/')) return content;
    const text = content.toString().replaceAll(release, NEXT_RELEASE);
    if (path === 'service-worker.js') return text;
    const renamed = text.replaceAll('_astro/', '_astro/next/');
    if (!path.endsWith('/files.json')) return renamed;
    return JSON.stringify({ files: JSON.parse(renamed).files.filter((file) => !BULK.test(file)) });
  };

  const server = createServer((request, response) => {
    const { pathname } = new URL(request.url, 'http://localhost');
    if (host.isDown || host.failing.test(pathname)) return request.socket.destroy();
    const path = decodeURIComponent(pathname.slice(base.length)).replace(/(^|\/)$/, '$1index.html');
    host.requests.push(path);
    try {
      if (!pathname.startsWith(base)) throw new Error('It is outside the site.');
      const content = host.isUpgraded ? upgraded(path) : readFileSync(join(folder, path));
      const type = getMimeType(path) ?? 'application/octet-stream';
      response
        .writeHead(200, { 'Content-Type': type, 'Cache-Control': 'max-age=600' })
        .end(content);
    } catch {
      response.writeHead(404).end('Not found');
    }
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return Object.assign(host, {
    release,
    nextRelease: NEXT_RELEASE,
    url: `http://127.0.0.1:${server.address().port}${base}`,
    close: () => server.close().closeAllConnections(),
  });
}
