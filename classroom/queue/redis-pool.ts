// The server's side of the graders on other machines.
import { setTimeout as sleep } from 'node:timers/promises';
import { Queue } from 'bullmq';
import type { Redis } from 'ioredis';
import {
  LONGEST_JOB_MS,
  type Machine,
  machineSchema,
  type Order,
  type Outcome,
  outcomeSchema,
  type Pool,
  type Station,
} from '../../grader/worker/protocol.ts';
import { connect, PREFIX, presenceKey, SILENCE_MS } from '../../grader/worker/redis.ts';
import { newTicket } from './jobs.ts';

const LOOK_MS = 1000;
const POLL_MS = 200;
/** An order holds a learner's code, so it does not outstay its use even if the server has died. */
const KEPT = { age: 60 };

function openQueue(id: string, redis: Redis): Queue<Order, unknown> {
  const queue = new Queue<Order, unknown>(id, { connection: redis, prefix: PREFIX });
  // The connection reports its own trouble.
  return queue.on('error', () => {});
}

class RemoteStation implements Station {
  readonly machine: Machine;
  readonly queue: Queue<Order, unknown>;
  heardAt = Date.now();

  constructor(machine: Machine, queue: Queue<Order, unknown>) {
    this.machine = machine;
    this.queue = queue;
  }

  get isUp(): boolean {
    return Date.now() - this.heardAt < SILENCE_MS;
  }

  /** If Redis forgets the order, as it does when it restarts, the order is placed again. */
  async run(order: Order): Promise<Outcome> {
    const jobId = newTicket();
    for (const started = Date.now(); this.isUp && Date.now() - started < LONGEST_JOB_MS; ) {
      const job = await this.queue
        .getJob(jobId)
        .then((found) => found ?? this.#place(order, jobId))
        .catch(() => undefined);
      if (job?.finishedOn) {
        void job.remove().catch(() => {});
        return outcomeSchema.parse(job.returnvalue);
      }
      await sleep(POLL_MS);
    }
    throw new Error('The grader has been lost.');
  }

  #place(order: Order, jobId: string): ReturnType<Queue<Order, unknown>['add']> {
    return this.queue.add('grade', order, { jobId, removeOnComplete: KEPT, removeOnFail: KEPT });
  }
}

export class RedisPool implements Pool {
  readonly #redis: Redis;
  readonly #stations = new Map<string, RemoteStation>();
  readonly #closing = new AbortController();

  constructor(address: string) {
    this.#redis = connect(address, { enableOfflineQueue: false, commandTimeout: SILENCE_MS });
    void this.#watch();
  }

  stations(): Station[] {
    const isReachable = this.#redis.status === 'ready';
    return [...this.#stations.values()].filter(({ isUp }) => isUp && isReachable);
  }

  demand(): void {}

  async close(): Promise<void> {
    this.#closing.abort();
    for (const station of this.#stations.values()) station.heardAt = 0;
    this.#redis.disconnect();
  }

  async #watch(): Promise<void> {
    while (!this.#closing.signal.aborted) {
      await this.#look().catch(() => {});
      await sleep(LOOK_MS, undefined, { ref: false });
    }
  }

  /** The part of each key that the pattern's star stands for. */
  async #idsOf(pattern: string): Promise<string[]> {
    const [before = '', after = ''] = pattern.split('*');
    const pages: string[][] = await this.#redis
      .scanStream({ match: pattern, count: 500 })
      .toArray();
    return pages.flat().map((key) => key.slice(before.length, key.length - after.length));
  }

  async #look(): Promise<void> {
    const queues = await this.#idsOf(`${PREFIX}:*:meta`);
    const up = await this.#idsOf(presenceKey('*'));
    for (const id of up) {
      const said = JSON.parse((await this.#redis.get(presenceKey(id))) ?? 'null');
      const machine = machineSchema.safeParse(said).data;
      if (!machine) continue;
      const station =
        this.#stations.get(id) ?? new RemoteStation(machine, openQueue(id, this.#redis));
      station.heardAt = Date.now();
      this.#stations.set(id, station);
    }
    for (const id of new Set([...queues, ...this.#stations.keys()])) {
      if (this.#stations.get(id)?.isUp) continue;
      const queue = this.#stations.get(id)?.queue ?? openQueue(id, this.#redis);
      this.#stations.delete(id);
      await queue.obliterate({ force: true }).finally(() => queue.close());
    }
  }
}
