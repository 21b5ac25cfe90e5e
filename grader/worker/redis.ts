// How the server and the workers use Redis. Each worker keeps refreshing a heartbeat key that
// expires, and takes jobs from a BullMQ queue of its own. Redis needs to persist none of this.
import { Redis, type RedisOptions } from 'ioredis';
import { HotloopError, messageOf } from '../../engine/errors.ts';

export const PREFIX = 'hotloop';
export const HEARTBEAT_MS = 2000;
/** The server gives up on a worker whose heartbeat it has not seen for this long. */
export const WORKER_TIMEOUT_MS = 10_000;

/** A job holds a learner's code, so Redis expires it this long after its result is ready. */
export const RESULT_MS = 60_000;

export const heartbeatKey = (id: string): string => `${PREFIX}:up:${id}`;

/** The connection reconnects for ever, and logs each outage once. */
export function connect(address: string, options: RedisOptions): Redis {
  if (!/^rediss?:$/.test(URL.parse(address)?.protocol ?? '')) {
    throw new HotloopError('input', 'A Redis address looks like redis://:PASSWORD@HOST:6379/0.');
  }
  const redis = new Redis(address, { ...options, retryStrategy: () => 500 });
  let isOutageLogged = false;
  redis.on('ready', () => {
    if (isOutageLogged) console.error('Redis is back.');
    isOutageLogged = false;
  });
  redis.on('error', (error) => {
    if (!isOutageLogged)
      console.error(`Waiting for Redis: ${messageOf(error) || 'it does not answer'}`);
    isOutageLogged = true;
  });
  return redis;
}
