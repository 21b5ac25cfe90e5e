// Runs a natively built program. It is the user's own code on their own machine: no sandbox.
import { spawn } from 'node:child_process';
import { createInterface } from 'node:readline';
import type { Duplex } from 'node:stream';
import { explainCrash } from '../harness/crashes.ts';
import type { Launch } from '../harness/program.ts';

export function launchNative(executable: string): Launch {
  return ({ onEvent, onBroken }) => {
    const child = spawn(executable, [], {
      env: { ...process.env, HOTLOOP_CHANNEL: '3' },
      stdio: ['ignore', 'pipe', 'pipe', 'pipe'],
      // A process group of its own, so that whatever it starts ends with it.
      detached: true,
    });
    const killGroup = (): void => {
      process.off('exit', killGroup);
      try {
        if (child.pid) process.kill(-child.pid, 'SIGKILL');
      } catch {
        // It has ended already.
      }
    };
    process.on('exit', killGroup);

    const channel = child.stdio[3] as Duplex;
    const lines = createInterface({ input: channel });
    lines.on('line', (text) => onEvent({ type: 'message', text }));
    // A write to a program that has died fails, and 'close' below says why it died.
    lines.on('error', () => {});
    channel.on('error', () => {});
    for (const stream of [child.stdout, child.stderr]) {
      stream?.setEncoding('utf8').on('data', (text: string) => onEvent({ type: 'output', text }));
    }
    child.on('error', (error) => onBroken(error.message));
    child.on('exit', killGroup);
    child.on('close', (status, signal) => {
      if (signal) onEvent({ type: 'fault', failure: explainCrash(signal) });
      else onEvent({ type: 'exit', status: status ?? 0 });
    });
    return { post: (command) => channel.write(`${command}\n`), kill: killGroup };
  };
}
