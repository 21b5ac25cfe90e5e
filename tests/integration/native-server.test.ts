import { execFileSync } from 'node:child_process';
import { request } from 'node:http';
import { text } from 'node:stream/consumers';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { MIB } from '../../engine/limits.ts';
import { spawnGroup } from '../../engine/node/process-group.ts';
import { residentFromProc, residentFromPs } from '../../engine/node/resident-memory.ts';
import { findNativeCompiler } from '../../toolchain/native/compiler.ts';
import { listen } from '../../toolchain/server/listen.ts';
import { nativeApp } from '../../toolchain/server/native-app.ts';
import { startServer } from '../support/command.ts';
import { programProject } from '../support/programs.ts';

const TOKEN = 'right-token';
const limits = { nativeMemoryBytes: 512 * MIB, nativeSeconds: 100, compileSeconds: 100 };
let listening = null;

beforeAll(async () => {
  const app = nativeApp({ compiler: findNativeCompiler(), flags: [], token: TOKEN, limits });
  listening = await listen(app, 0);
});
afterAll(() => listening.server.close().closeAllConnections());

/** With node:http, because fetch will not send a Host of the caller's choosing. */
function post(url, body, changed = {}, token = TOKEN) {
  const usual = { Origin: new URL(url).origin, Authorization: `Bearer ${token}` };
  const headers = Object.fromEntries(Object.entries({ ...usual, ...changed }).filter(([, v]) => v));
  return new Promise((resolve, reject) => {
    request(url, { method: 'POST', headers, agent: false }, resolve)
      .on('error', reject)
      .end(typeof body === 'string' ? body : JSON.stringify(body));
  });
}

const start = (project, changed) => post(`${listening.origin}/run`, { project }, changed);
const eventsOf = async (response) => (await text(response)).trim().split('\n').map(JSON.parse);
const withText = (text) => ({
  ...programProject('two-sums.cpp'),
  files: [{ name: 'a.cpp', text }],
});
const unruly = (misdeed) =>
  withText(programProject('native/unruly.cpp').files[0].text.replace('= kWait;', `= ${misdeed};`));

/** A process that has ended may stay listed, as a zombie, until something collects it. */
function alive(ids) {
  const listed = execFileSync('ps', ['-A', '-o', 'pid=', '-o', 'stat='], { encoding: 'utf8' });
  return ids.filter((id) => new RegExp(`^ *${id} +[^Z ]`, 'm').test(listed));
}

function idsIn(printed) {
  const ids = printed.match(/(\d+) (\d+)/).slice(1);
  expect(ids).toHaveLength(2);
  return ids;
}

test("the server's own page can run code", async () => {
  const { result } = (await eventsOf(await start(programProject('two-sums.cpp')))).at(-1);
  expect(result.origin.target).toBe('native');
  expect(result.results.comparisons).toMatchObject([{ answer: 'agrees' }]);
});

test.each([
  ['no token', { Authorization: '' }, 401],
  ['a wrong token', { Authorization: 'Bearer wrong-token' }, 401],
  ['no Origin', { Origin: '' }, 403],
  ["another site's Origin", { Origin: 'http://other.example' }, 403],
  ["another port's Origin", { Origin: 'http://localhost:1' }, 403],
  ["a sandboxed frame's Origin", { Origin: 'null' }, 403],
  [
    'a name pointed at this computer',
    { Host: 'other.example', Origin: 'http://other.example' },
    403,
  ],
  [
    'a name that starts alike',
    { Host: 'localhost.example', Origin: 'http://localhost.example' },
    403,
  ],
  ['a proxy in between', { 'X-Forwarded-For': '192.0.2.1' }, 403],
])('a request with %s is refused', async (_, changed, status) => {
  for (const job of ['run', 'inspect']) {
    const response = await post(`${listening.origin}/${job}`, { project: withText('') }, changed);
    expect(response.statusCode).toBe(status);
    expect(response.headers['access-control-allow-origin']).toBeUndefined();
    expect(JSON.parse(await text(response)).error.kind).toBe('input');
  }
});

test.each([
  ['is not JSON', '{', 400],
  [
    'names a file outside its folder',
    { project: { ...withText(''), files: [{ name: '../a.cpp', text: '' }] } },
    400,
  ],
  [
    'has a flag for a build option',
    { project: { ...withText(''), build: { optimisation: 'wrapper' } } },
    400,
  ],
  [
    'has a flag that is not allowed',
    { project: { ...withText(''), build: { ...withText('').build, flags: ['-fplugin=a.so'] } } },
    400,
  ],
  [
    'has a data file outside its folder',
    { project: { ...withText(''), data: [{ name: '../a', base64: '' }] } },
    400,
  ],
  ['is past the limit on source', { project: withText(' '.repeat(MIB + 1)) }, 400],
])('a request that %s is refused', async (_, body, status) => {
  expect((await post(`${listening.origin}/run`, body)).statusCode).toBe(status);
});

test('a huge request is refused before it is read', async () => {
  const response = await post(`${listening.origin}/run`, '', { 'Content-Length': `${99 * MIB}` });
  expect(response.statusCode).toBe(413);
});

describe('a limit ends the whole process group', () => {
  async function withLimit(name, value, work) {
    const before = limits[name];
    limits[name] = value;
    return work().finally(() => Object.assign(limits, { [name]: before }));
  }

  test.each([
    ['kWait', 2, { failure: { kind: 'timeout' } }],
    ['kAllocate', 100, { failure: { kind: 'memory', message: expect.stringMatching(/512 MiB/) } }],
    ['kPrint', 100, { failure: { kind: 'output' } }],
    ['kBabble', 100, { failure: { kind: 'crash' } }],
    ['kLeave', 100, { type: 'done' }],
  ])('%s', async (misdeed, seconds, ending) => {
    const events = await withLimit('nativeSeconds', seconds, async () =>
      eventsOf(await start(unruly(misdeed))),
    );
    expect(events.at(-1)).toMatchObject(ending);
    const ids = idsIn(events.find(({ type }) => type === 'output').text);
    await expect.poll(() => alive(ids), { timeout: 10_000 }).toEqual([]);
  });

  test('and so does leaving, while a second job is refused until then', async () => {
    const response = await start(unruly('kWait'));
    const printed = await new Promise((resolve) => {
      response.on('data', (chunk) => /"output"/.test(chunk) && resolve(String(chunk)));
    });
    const ids = idsIn(printed);
    expect(alive(ids)).toEqual(ids);
    expect((await start(withText(''))).statusCode).toBe(409);
    response.on('error', () => {}).destroy();
    await expect.poll(() => alive(ids), { timeout: 10_000 }).toEqual([]);
    expect((await eventsOf(await start(withText('int main() {}')))).at(-1).type).toBe('done');
  });

  test.each([
    ['compileSeconds', 0.05, /did not finish in 0.05 s/],
    ['nativeMemoryBytes', 20 * MIB, /compiler ran out of memory/],
  ])('of the compiler too: %s', async (name, value, message) => {
    const project = withText(`#include <regex>\n// ${name}\nint main() { std::regex("a"); }`);
    const events = await withLimit(name, value, async () => eventsOf(await start(project)));
    expect(events.at(-1).failure.message).toMatch(message);
  });

  test.runIf(process.platform === 'linux')('ps, as on macOS, gauges what /proc does', async () => {
    const hold =
      'globalThis.kept = Buffer.alloc(2e8, 1); console.log(); setInterval(() => {}, 1e3)';
    const { child, kill } = spawnGroup(process.execPath, ['-e', hold], {});
    await new Promise((resolve) => child.stdout.once('data', resolve));
    const gauged = await Promise.all(
      [residentFromProc, residentFromPs].map((g) => g(child.pid)()),
    ).finally(kill);
    expect(gauged[0]).toBeGreaterThan(2e8);
    expect(gauged[1] / gauged[0]).toBeCloseTo(1, 1);
  });
});

describe('serve', () => {
  const tryToken = async ({ url }, token) =>
    (await post(`${url}_native/inspect`, { project: withText('') }, {}, token)).statusCode;

  test('has no native route unless it is asked for, and a new token at each launch', async () => {
    const tokens = [];
    const statuses = [];
    for (const flags of [['--native'], ['--native'], []]) {
      const server = await startServer('hotloop.mjs', ['serve', '--port', '0', ...flags]);
      tokens.push(server.token);
      statuses.push(await tryToken(server, tokens[0]).finally(() => server.stop()));
    }
    expect(statuses).toEqual([200, 401, 404]);
    expect(tokens.map((token) => token?.length)).toEqual([32, 32, undefined]);
  });
});
