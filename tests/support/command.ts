import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { ROOT } from '../../engine/node/paths.ts';

const script = (name) => join(ROOT, 'cli', 'bin', name);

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

/** Starts a server command, and waits until it has printed its address. */
export async function startServer(name, args, env = {}) {
  const child = spawn(process.execPath, [script(name), ...args], {
    env: { ...process.env, NO_COLOR: '1', ...env },
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const [, url, token] = await new Promise((resolve, reject) => {
    child.stdout.on('data', (printed) => {
      const found = String(printed).match(/(http:\/\/[\w.]+:\d+\/[\w/]*)(?:#native=(\S+))?/);
      if (found) resolve(found);
    });
    child.on('exit', (status) => reject(new Error(`The server exited with ${status}.`)));
  });
  const stop = async () => {
    child.kill();
    await once(child, 'exit');
  };
  return { url, token, stop };
}
