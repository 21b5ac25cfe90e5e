// A grader's side of Redis.
import { Worker } from 'bullmq';
import { newId } from '../../classroom/ids.ts';
import type { ChildGrader } from './child.ts';
import { type Machine, type Order, type Outcome, orderSchema } from './protocol.ts';
import { BEAT_MS, connect, PREFIX, presenceKey, SILENCE_MS } from './redis.ts';

const OTHER_RELEASE = 'It does not understand the order. Give it the same release as the server.';

/** Takes orders until the process ends. `say` is told of each. */
export async function workForRedis(
  address: string,
  grader: ChildGrader,
  say: { ready(machine: Machine): void; done(outcome: Outcome): void },
): Promise<void> {
  const connection = connect(address, { maxRetriesPerRequest: null });
  const machine = await grader.start();
  const id = newId();
  const beat = (): Promise<unknown> =>
    connection.set(presenceKey(id), JSON.stringify(machine), 'PX', SILENCE_MS - BEAT_MS);
  await beat();
  setInterval(() => connection.status === 'ready' && beat().catch(() => {}), BEAT_MS);

  const work = async ({ data }: { data: unknown }): Promise<Outcome> => {
    const order: Order | undefined = orderSchema.safeParse(data).data;
    const outcome = order ? await grader.run(order) : { declined: OTHER_RELEASE };
    say.done(outcome);
    return outcome;
  };
  const options = { connection, prefix: PREFIX, concurrency: 1, runRetryDelay: BEAT_MS };
  // The connection reports its own trouble, and an order that fails is the server's to give again.
  new Worker(id, work, options).on('error', () => {});
  say.ready(machine);
}
