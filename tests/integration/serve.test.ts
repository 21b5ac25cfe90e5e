import { afterAll, beforeAll, expect, test } from 'vitest';
import { labModuleName } from '../../engine/compile/toolchain.ts';
import { Course } from '../../engine/node/course.ts';
import { ROOT } from '../../engine/node/paths.ts';
import { withScratch } from '../../engine/node/scratch.ts';
import { hotloop, startServer } from '../support/command.ts';
import { wasmTools } from '../support/programs.ts';

let server = null;

beforeAll(async () => {
  server = await startServer('hotloop.mjs', ['serve', '--port', '0']);
});
afterAll(() => server?.stop());

const get = (path) => fetch(server.url + path);

test('every answer carries the isolation headers', async () => {
  const { toolchain } = await wasmTools();
  const expected = { '': 200, [`_hotloop/${toolchain.runtime}`]: 200, 'no/such/page/': 404 };
  for (const [path, status] of Object.entries(expected)) {
    const response = await get(path);
    expect(response.status).toBe(status);
    expect(response.headers.get('Cross-Origin-Opener-Policy')).toBe('same-origin');
    expect(response.headers.get('Cross-Origin-Embedder-Policy')).toBe('require-corp');
  }
});

test('a lab is built when asked for, and may be cached for ever', async () => {
  const { project } = new Course(ROOT).lab('ch06/amdahl');
  const name = await labModuleName(project, (await wasmTools()).toolchain);
  const response = await get(`_hotloop/${name}`);
  expect(WebAssembly.validate(await response.arrayBuffer())).toBe(true);
  expect(response.headers.get('Cache-Control')).toMatch(/immutable/);
  expect((await get('')).headers.get('Cache-Control')).toBe('no-cache');
});

test('the site is a production build, even when a test runner asked for it', async () => {
  expect(await (await get('playground/')).text()).toContain('id="starlight__search"');
});

test('nothing outside the site is served', async () => {
  for (const path of ['..%2f.complete', '_hotloop/..%2f..%2f.complete', 'package.json']) {
    expect((await get(path)).status).toBe(404);
  }
});

test('a busy port is refused with advice', async () => {
  const args = ['serve', '--port', new URL(server.url).port];
  const { status, stderr } = await withScratch((data) => hotloop([...args, '--data', data]));
  expect(status).toBe(2);
  expect(stderr).toMatch(/is in use.*--port \d+/);
});

test.each([
  ['--host', '0.0.0.0'],
  ['--public-url', 'https://class.example'],
])('--native is refused with %s', async (...flag) => {
  const { status, stderr } = await hotloop(['serve', '--native', ...flag]);
  expect([status, stderr]).toEqual([2, expect.stringContaining('serves only this computer')]);
});
