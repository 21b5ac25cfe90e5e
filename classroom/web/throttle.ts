// Limits on guessing. A right guess is given back, so a whole campus behind one address can sign in.
import type { HttpBindings } from '@hono/node-server';
import { RateLimiterMemory, RateLimiterRes } from 'rate-limiter-flexible';
import { RequestError } from '../common/request-error.ts';
import type { RequestContext } from './request-context.ts';

const WINDOW_SECONDS = 15 * 60;
/** In one window. A stranger uses up their own tries at an account long before its owner's. */
const TRIES = { pair: 8, account: 60, address: 1000, joins: 1000 };

/** Behind a proxy, the address that the proxy added. Those before it are the sender's own words. */
function addressOf({ hono, services }: RequestContext): string {
  const forwarded = services.publicOrigin && hono.req.header('X-Forwarded-For');
  const { incoming } = (hono.env ?? {}) as Partial<HttpBindings>;
  return (forwarded ? forwarded.split(',').at(-1) : incoming?.socket.remoteAddress)?.trim() ?? '';
}

type Kind = keyof typeof TRIES;

export class Throttle {
  readonly #limiters = Object.fromEntries(
    Object.entries(TRIES).map(([kind, points]) => [
      kind,
      new RateLimiterMemory({ points, duration: WINDOW_SECONDS }),
    ]),
  ) as Record<Kind, RateLimiterMemory>;

  /** Counts a guess at an account's password, or at a code. It is a wrong one if `guess` throws. */
  async guess<Result>(
    ctx: RequestContext,
    login: string,
    guess: () => Promise<Result>,
  ): Promise<Result> {
    const address = addressOf(ctx);
    const keys: [Kind, string][] = [['address', address]];
    // The narrowest limit is first, so that a try which it refuses costs the others nothing.
    if (login) keys.unshift(['pair', `${address} ${login}`], ['account', login]);
    for (const [kind, key] of keys) await this.#spend(ctx, kind, key);
    const result = await guess();
    for (const [kind, key] of keys) await this.#limiters[kind].reward(key);
    return result;
  }

  /** Anyone with a join code can make an account, but not without end. */
  join(ctx: RequestContext): Promise<void> {
    return this.#spend(ctx, 'joins', addressOf(ctx));
  }

  async #spend(ctx: RequestContext, kind: Kind, key: string): Promise<void> {
    try {
      await this.#limiters[kind].consume(key);
    } catch (error) {
      if (!(error instanceof RateLimiterRes)) throw error;
      const seconds = Math.ceil(error.msBeforeNext / 1000);
      ctx.hono.header('Retry-After', `${seconds}`);
      throw new RequestError(
        `Too many tries. Wait ${Math.ceil(seconds / 60)} min, then try again.`,
        429,
      );
    }
  }
}
