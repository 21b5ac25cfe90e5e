// Refuses a POST that did not come from one of the classroom's own pages.
import type { Context, MiddlewareHandler } from 'hono';
import { every } from 'hono/combine';
import { csrf } from 'hono/csrf';

const FORM_TYPE = /^(multipart\/form-data|application\/x-www-form-urlencoded)\s*(;|$)/i;

/**
 * Hono's `csrf` lets a content type such as JSON through unchecked, but checks a request that has
 * none. Some routes act without reading a body, so every request must be checked. Only forms are
 * ever parsed, so dropping any other type loses nothing.
 */
const dropNonFormType: MiddlewareHandler = ({ req }, next) => {
  if (!FORM_TYPE.test(req.header('Content-Type') ?? '')) req.raw.headers.delete('Content-Type');
  return next();
};

/** Passes `Sec-Fetch-Site: same-origin`, or else our own `Origin`, which a script must send too. */
export function csrfProtection(publicOrigin: string | undefined): MiddlewareHandler {
  const isOwnOrigin = (origin: string, { req }: Context): boolean => {
    // Hono asks about the origin even when the browser has said that the request is from elsewhere.
    if (req.header('Sec-Fetch-Site')) return false;
    // A proxy may end HTTPS, so only the hosts are compared. It may also rewrite the Host header.
    return origin === publicOrigin || URL.parse(origin)?.host === (req.header('Host') ?? null);
  };
  return every(dropNonFormType, csrf({ origin: isOwnOrigin }));
}
