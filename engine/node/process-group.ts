// A program and all that it starts, as one thing that can be limited and ended.
import { type ChildProcess, execFile, type SpawnOptions, spawn } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { promisify } from 'node:util';
import { HotloopError, onAbort } from '../errors.ts';
import { LIMITS, MIB } from '../limits.ts';
import { atExit } from './at-exit.ts';

export interface GroupOptions extends Pick<SpawnOptions, 'cwd' | 'env' | 'stdio'> {
  /** For the resident memory of all of its processes together. */
  memoryBytes?: number;
  /** Called once, after the group has been ended for passing that. */
  onTooLarge?: (error: HotloopError) => void;
}

export interface ProcessGroup {
  child: ChildProcess;
  kill(): void;
  setPaused(paused: boolean): void;
}

const WATCH_EVERY_MS = 100;

/** Returns a function that adds up a group's resident memory, in bytes. */
type Gauge = (group: number) => () => Promise<number>;

export const gaugeFromProc: Gauge = (group) => {
  // Reading every process each time would take enough of a core to disturb the measurement.
  let strangers = new Set<string>();
  const members = new Set<number>();
  return async () => {
    const ids = readdirSync('/proc').filter((name) => /^\d+$/.test(name));
    strangers = new Set(ids.filter((id) => strangers.has(id)));
    let bytes = 0;
    for (const id of ids.filter((one) => !strangers.has(one))) {
      try {
        const status = readFileSync(`/proc/${id}/status`, 'latin1');
        const field = (name: string): number =>
          Number(status.match(new RegExp(`^${name}:\\s*(\\d+)`, 'm'))?.[1] ?? 0);
        // A process that leaves the group still counts.
        if (field('NSpgid') === group || members.has(field('PPid'))) members.add(Number(id));
        if (members.has(Number(id))) bytes += 1024 * field('VmRSS');
        else strangers.add(id);
      } catch {
        // It has just ended.
      }
    }
    return bytes;
  };
};

export const gaugeFromPs: Gauge = (group) => async () => {
  const { stdout } = await promisify(execFile)('ps', ['-A', '-o', 'pgid=', '-o', 'rss=']);
  const rows = stdout.split('\n').map((line) => line.trim().split(/\s+/).map(Number));
  return rows.reduce((sum, [id, kib = 0]) => sum + (id === group ? 1024 * kib : 0), 0);
};

export function spawnGroup(
  program: string,
  args: string[],
  { memoryBytes, onTooLarge, ...options }: GroupOptions,
): ProcessGroup {
  const child = spawn(program, args, { ...options, detached: true });
  let watch: ReturnType<typeof setInterval> | undefined;
  let killed = false;
  const send = (signal: NodeJS.Signals): void => {
    try {
      if (child.pid) process.kill(-child.pid, signal);
    } catch {
      // It has ended already.
    }
  };
  const kill = (): void => {
    // Once the group has gone, its number may be given to another.
    if (killed) return;
    killed = true;
    clearInterval(watch);
    forget();
    send('SIGKILL');
  };
  const forget = atExit(kill);
  child.on('exit', kill).on('error', kill);

  if (memoryBytes && child.pid) {
    const resident = (process.platform === 'linux' ? gaugeFromProc : gaugeFromPs)(child.pid);
    watch = setInterval(async () => {
      if ((await resident().catch(() => 0)) <= memoryBytes || killed) return;
      kill();
      const message = `The program used more than ${memoryBytes / MIB} MiB of memory.`;
      onTooLarge?.(new HotloopError('memory', message));
    }, WATCH_EVERY_MS);
  }
  const setPaused = (paused: boolean): void =>
    void (killed || send(paused ? 'SIGSTOP' : 'SIGCONT'));
  return { child, kill, setPaused };
}

export interface ToolOptions extends Pick<GroupOptions, 'cwd' | 'env' | 'memoryBytes'> {
  signal?: AbortSignal;
  seconds?: number;
  /** A command that runs it, such as a sandbox. */
  through?: string[];
}

const MOST_LOG_CHARACTERS = 16 * MIB;

/** Runs a compiler to its end, within the limits on a build. */
export async function runCompilerProcess(
  program: string,
  args: string[],
  { signal, seconds = LIMITS.compileSeconds, through = [], ...options }: ToolOptions,
): Promise<{ ok: boolean; log: string }> {
  const { promise, resolve, reject } = Promise.withResolvers<boolean>();
  const runaway = (what: string): void => {
    const advice = 'Look for a runaway template, macro, #include or constexpr loop.';
    reject(new HotloopError('compile', `The compiler ${what}. ${advice}`));
  };
  const [first = program, ...rest] = [...through, program, ...args];
  const { child, kill } = spawnGroup(first, rest, {
    ...options,
    stdio: ['ignore', 'pipe', 'pipe'],
    onTooLarge: () => runaway('ran out of memory'),
  });
  let log = '';
  for (const stream of [child.stdout, child.stderr]) {
    stream?.setEncoding('utf8').on('data', (text: string) => {
      log += text;
      if (log.length > MOST_LOG_CHARACTERS) runaway('printed without end');
    });
  }
  child.on('error', (error) => reject(new HotloopError('setup', `${program}: ${error.message}`)));
  child.on('close', (status) => resolve(status === 0));
  const timer = setTimeout(() => runaway(`did not finish in ${seconds} s`), seconds * 1000);
  const stopListening = onAbort(signal, reject);
  try {
    return { ok: await promise, log };
  } finally {
    clearTimeout(timer);
    stopListening();
    kill();
  }
}
