import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { ROOT } from '../../engine/node/paths.ts';

const SCRIPTS = { 'hotloop.mjs': 'cli/bin', 'task.mjs': 'scripts' };
const script = (name) => join(ROOT, SCRIPTS[name], name);

/** Runs the `hotloop` command to its end. */
export async function hotloop(args, { env, cwd = ROOT } = {}) {
  const child = spawn(process.execPath, [script('hotloop.mjs'), ...args], {
    cwd,
    env: { ...process.env, ...env },
  });
  const [stdout, stderr, [status]] = await Promise.all([
    text(child.stdout),
    text(child.stderr),
    once(child, 'exit'),
  ]);
  return { status, stdout, stderr, json: args.includes('--json') ? JSON.parse(stdout) : undefined };
}

/** Starts a command that goes on running, and waits until it has printed something that matches. */
export async function startCommand(name, args, pattern, env = {}) {
  const child = spawn(process.execPath, [script(name), ...args], {
    env: { ...process.env, NO_COLOR: '1', HOTLOOP_REDIS: undefined, ...env },
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const exited = once(child, 'exit');
  let printed = '';
  const found = await new Promise((resolve, reject) => {
    child.stdout.on('data', (more) => {
      printed += more;
      if (pattern.test(printed)) resolve(printed.match(pattern));
    });
    exited.then(([status]) => reject(new Error(`${args[0]} exited with ${status}.`)));
  });
  const stop = async (signal = 'SIGTERM') => {
    child.kill(signal);
    await exited;
  };
  return { found, pid: child.pid, printed: () => printed, stop };
}

/** Starts a server command, with a classroom of its own unless `args` name one. */
export async function startServer(name, args, env = {}) {
  const data = mkdtempSync(join(tmpdir(), 'hotloop-data-'));
  const address = /(http:\/\/[\w.]+:\d+\/[\w/]*)(?:#native=(\S+))?\s/;
  const started = await startCommand(name, args, address, { HOTLOOP_DATA: data, ...env });
  const stop = (signal) =>
    started.stop(signal).then(() => rmSync(data, { recursive: true, force: true }));
  return { ...started, url: started.found[1], token: started.found[2], stop };
}
