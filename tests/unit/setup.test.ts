import { spawn } from 'node:child_process';
import { once } from 'node:events';
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { cachedBuild, findCached } from '../../toolchain/cache.ts';
import { install } from '../../toolchain/install.ts';
import { EMSCRIPTEN_VERSION, findScripts } from '../../toolchain/wasm/emscripten.ts';

let folder = '';

beforeEach(() => {
  folder = mkdtempSync(join(tmpdir(), 'hotloop-setup-'));
  mkdirSync(join(folder, 'bin'));
  vi.stubEnv('HOTLOOP_CACHE', join(folder, 'cache'));
  vi.stubEnv('PATH', join(folder, 'bin'));
  vi.stubEnv('MAMBA_EXE', '');
  vi.stubEnv('CONDA_EXE', '');
  vi.spyOn(console, 'error').mockImplementation(() => {});
});

afterEach(() => {
  vi.unstubAllEnvs();
  rmSync(folder, { recursive: true });
});

describe('the cache', () => {
  test('makes a build once, however many ask at the same time', async () => {
    const make = vi.fn(async (into) => writeFileSync(join(into, 'made'), 'yes'));
    const folders = await Promise.all([1, 2, 3].map(() => cachedBuild('thing', 'key', make)));
    expect(make).toHaveBeenCalledTimes(1);
    expect(folders.map((one) => readFileSync(join(one, 'made'), 'utf8'))).toEqual(
      Array(3).fill('yes'),
    );
  });

  test('resumes after a process is killed in the middle of a step', async () => {
    const cache = new URL('../../toolchain/cache.ts', import.meta.url);
    const script = `
      import { writeFileSync } from 'node:fs';
      import { cachedBuild } from '${cache}';
      await cachedBuild('thing', 'first', async () => {});
      await cachedBuild('thing', 'second', async (into) => {
        writeFileSync(into + '/half', '');
        console.log('halfway');
        await new Promise(() => setInterval(() => {}, 1000));
      });`;
    const child = spawn(process.execPath, ['--input-type=module', '-e', script]);
    await once(child.stdout, 'data');
    child.kill('SIGKILL');
    await once(child, 'exit');

    const make = vi.fn(async () => {});
    await cachedBuild('thing', 'first', make);
    expect(make).not.toHaveBeenCalled();
    const second = await cachedBuild('thing', 'second', make);
    expect(make).toHaveBeenCalledTimes(1);
    expect(existsSync(join(second, 'half'))).toBe(false);
  });

  test('builds of different keys never wait for each other, and leave no lock behind', async () => {
    const keys = Array.from({ length: 100 }, (_, i) => `${i}`);
    const allStarted = Promise.withResolvers();
    let started = 0;
    const make = () => {
      if (++started === keys.length) allStarted.resolve();
      return allStarted.promise;
    };
    await Promise.all(keys.map((key) => cachedBuild('thing', key, make, keys.length)));
    await expect.poll(() => readdirSync(join(folder, 'cache', 'locks'))).toEqual([]);
  });

  test('keeps only so many builds of a kind', async () => {
    const keys = ['a', 'b', 'c', 'd'];
    for (const key of keys) await cachedBuild('thing', key, async () => {}, 2);
    expect(keys.filter((key) => findCached('thing', key))).toEqual([expect.any(String), 'd']);
  });
});

describe('installing a tool', () => {
  const tool = { title: 'Widget 3', conda: ['widget=3'], emsdk: '3.0', byHand: '  get widget' };
  const calls = () => readFileSync(join(folder, 'calls'), 'utf8').trim().split('\n');

  /** Stands in for an installer, which would otherwise fetch from the internet. */
  function mockProgram(name, body = '') {
    const log = `fs.appendFileSync(${JSON.stringify(join(folder, 'calls'))}, [${JSON.stringify(name)}, ...process.argv.slice(2)].join(' ') + '\\n');`;
    const script = `#!${process.execPath}\nconst fs = require('fs');\n${log}\n${body}`;
    writeFileSync(join(folder, 'bin', name), script, { mode: 0o755 });
  }

  test('takes it from conda-forge alone, and only once', async () => {
    mockProgram('mamba');
    expect(await install(tool)).toEqual(await install(tool));
    expect(calls()).toEqual([
      expect.stringMatching(/^mamba create .* --override-channels --channel conda-forge widget=3$/),
    ]);
  });

  test('falls back on emsdk when conda fails', async () => {
    mockProgram('micromamba', 'process.exit(1);');
    mockProgram('git');
    // This is what Windows has in place of Python.
    mockProgram('python3', 'process.exit(49);');
    mockProgram(
      'python',
      "if (process.argv[2] !== '-c') fs.mkdirSync(require('path').join(process.argv[2], '../node/24'), { recursive: true });",
    );
    const [first] = await install(tool);
    expect(first).toMatch(/upstream.emscripten$/);
    expect(calls().slice(-3)).toEqual([
      expect.stringMatching(/^git clone .*--branch=\d/),
      expect.stringMatching(/^python .*emsdk.py install 3.0$/),
      expect.stringMatching(/^python .*emsdk.py activate 3.0$/),
    ]);
  });

  test("finds Emscripten's scripts where em++ is no link to them, as in conda on Windows", () => {
    mockProgram('em++');
    expect(findScripts()).toBeUndefined();
    const scripts = join(realpathSync(folder), 'lib', `emscripten-${EMSCRIPTEN_VERSION}`);
    mkdirSync(scripts, { recursive: true });
    writeFileSync(join(scripts, 'emscripten-version.txt'), `"${EMSCRIPTEN_VERSION}"`);
    expect(findScripts()).toBe(scripts);
  });

  test('gives the command to run when it has no way to install', async () => {
    await expect(install(tool)).rejects.toThrow(/needs Widget 3.*micromamba.*get widget/s);
  });
});
