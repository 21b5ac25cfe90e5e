import type { BodyKind } from './form-body.ts';
import type { RequestContext } from './request-context.ts';

export interface Route {
  method: 'GET' | 'POST';
  /** The path pattern, relative to /classroom/. */
  path: string;
  handle(ctx: RequestContext): Response | Promise<Response>;
  /** Whether the route can be used without signing in. */
  isPublic?: boolean;
  /** Sets the limit on the body's size. The default allows only a few short fields. */
  bodyKind?: BodyKind;
}

type RouteOptions = Pick<Route, 'isPublic' | 'bodyKind'>;

export function get(path: string, handle: Route['handle'], options: RouteOptions = {}): Route {
  return { method: 'GET', path, handle, ...options };
}

export function post(path: string, handle: Route['handle'], options: RouteOptions = {}): Route {
  return { method: 'POST', path, handle, ...options };
}
