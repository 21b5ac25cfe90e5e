// A grader in a process of its own, so that nothing else shares its event loop while it times.
import type { ChildProcess } from 'node:child_process';
import { spawnGroup } from '../../engine/node/process-group.ts';
import {
  LONGEST_JOB_MS,
  type Machine,
  machineSchema,
  type Order,
  type Outcome,
  outcomeSchema,
  type Pool,
  type Station,
} from './protocol.ts';

const RESTART_MS = 2000;

export interface ChildCommand {
  /** It sends its machine, and then an outcome for each order that it is sent. */
  script: string;
  args: string[];
}

export class ChildGrader {
  readonly #command: ChildCommand;
  #child: { process: ChildProcess; machine: Promise<Machine>; end(): void } | undefined;

  constructor(command: ChildCommand) {
    this.#command = command;
  }

  /** Starts it, unless it is running. */
  start(): Promise<Machine> {
    return this.#running().machine;
  }

  async run(order: Order): Promise<Outcome> {
    const { process: child, machine, end } = this.#running();
    await machine;
    const limit = setTimeout(end, LONGEST_JOB_MS).unref();
    const answer = nextMessage(child).finally(() => clearTimeout(limit));
    child.send(order, (error) => error && end());
    return outcomeSchema.parse(await answer);
  }

  close(): void {
    this.#child?.end();
  }

  #running(): { process: ChildProcess; machine: Promise<Machine>; end(): void } {
    if (this.#child) return this.#child;
    // The whole group is ended, since the grader may have paused programs. If it is this process
    // that exits, the grader gets SIGTERM, so that it can remove its scratch folders first.
    const { script, args } = this.#command;
    const { child, kill: end } = spawnGroup(process.execPath, [script, ...args], {
      stdio: ['ignore', 'ignore', 'inherit'],
      ipc: true,
      exitSignal: 'SIGTERM',
    });
    child.on('exit', () => {
      this.#child = undefined;
    });
    const machine = nextMessage(child).then((message) => machineSchema.parse(message));
    this.#child = { process: child, machine, end };
    return this.#child;
  }
}

function nextMessage(child: ChildProcess): Promise<unknown> {
  return new Promise((resolve, reject) => {
    const lost = (): void => reject(new Error('The grader has stopped.'));
    if (!child.connected) return lost();
    child.once('exit', lost).once('message', (message) => {
      child.off('exit', lost);
      resolve(message);
    });
  });
}

/** The server's own grader. It starts only when there is a class to grade for. */
export function childPool(command: ChildCommand): Pool {
  const grader = new ChildGrader(command);
  let stations: Station[] = [];
  let isStarting = false;
  return {
    stations: () => stations,
    demand() {
      if (isStarting) return;
      isStarting = true;
      const allowAnother = (): void => {
        isStarting = false;
      };
      grader.start().then(
        (machine) => {
          stations = [{ machine, run: (order) => grader.run(order) }];
        },
        () => setTimeout(allowAnother, RESTART_MS).unref(),
      );
    },
    close: async () => grader.close(),
  };
}
