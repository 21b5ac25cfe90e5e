// What the server and the graders agree on in Redis. Each grader says that it is up under a key that
// expires, and takes its orders from a BullMQ queue of its own. Nothing there needs to survive.
import { Redis, type RedisOptions } from 'ioredis';
import { HotloopError, messageOf } from '../../engine/errors.ts';

export const PREFIX = 'hotloop';
export const HEARTBEAT_MS = 2000;
/** A grader that has been silent for this long is taken to be lost. */
export const WORKER_TIMEOUT_MS = 10_000;

export const heartbeatKey = (id: string): string => `${PREFIX}:up:${id}`;

/** It keeps trying for ever, and says so once each time that the connection goes. */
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
