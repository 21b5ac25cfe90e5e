import { createHash, timingSafeEqual } from 'node:crypto';
import type { Context, MiddlewareHandler } from 'hono';

const LOOPBACK_HOST = /^(localhost|127\.0\.0\.1|\[::1\])(:\d{1,5})?$/;
const PROXY_HEADERS = ['Forwarded', 'X-Forwarded-For', 'X-Forwarded-Host', 'X-Real-IP', 'Via'];

const digest = (text: string): Buffer => createHash('sha256').update(text).digest();

export function refusal(
  context: Context,
  status: 400 | 401 | 403 | 409 | 413,
  message: string,
): Response {
  return context.json({ error: { kind: 'input', message } }, status);
}

/** Admits only this server's own page, opened on this computer with this launch's token. */
export function ownPageOnly(token: string): MiddlewareHandler {
  return async (context, next) => {
    const header = (name: string): string => context.req.header(name) ?? '';
    // With DNS rebinding, another site's page would pass the test of its Origin below.
    if (!LOOPBACK_HOST.test(header('Host')) || PROXY_HEADERS.some(header)) {
      return refusal(context, 403, 'This works only at localhost, and not through a proxy.');
    }
    if (header('Origin') !== `http://${header('Host')}`) {
      return refusal(context, 403, "This works only from this server's own pages.");
    }
    if (!timingSafeEqual(digest(header('Authorization')), digest(`Bearer ${token}`))) {
      return refusal(context, 401, 'Open the link that the server printed when it last started.');
    }
    return next();
  };
}
