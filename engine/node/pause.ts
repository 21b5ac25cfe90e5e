// Stops and continues a child process, on a POSIX system.
import { type ChildProcess, spawn } from 'node:child_process';

/**
 * A stopped process cannot notice that its parent has been killed. So a shell waits for its pipe
 * from this process to close, and then kills the target. It is dismissed when the child exits.
 */
function watchOver(child: ChildProcess, target: number): void {
  const script = 'read -r _; kill -s KILL -- "$0"';
  const watchdog = spawn('/bin/sh', ['-c', script, `${target}`], {
    stdio: ['pipe', 'ignore', 'ignore'],
    detached: true,
  });
  // Grading can go on without a watchdog.
  watchdog.on('error', () => {});
  child.once('exit', () => watchdog.kill('SIGKILL'));
}

/** `signal` must reach the child alone or, with `isGroup`, the process group that it leads. */
export function pauser(
  child: ChildProcess,
  signal: (name: NodeJS.Signals) => unknown,
  { isGroup = false } = {},
): (paused: boolean) => void {
  let isWatched = false;
  return (paused) => {
    if (!child.pid || child.exitCode !== null || child.signalCode !== null) return;
    if (paused && !isWatched) watchOver(child, isGroup ? -child.pid : child.pid);
    isWatched ||= paused;
    signal(paused ? 'SIGSTOP' : 'SIGCONT');
  };
}
