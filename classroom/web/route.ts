import type { BodyKind } from './form-body.ts';
import type { RequestContext } from './request-context.ts';

export interface Route {
  method: 'GET' | 'POST';
  /** Below /classroom/. */
  path: string;
  handle(ctx: RequestContext): Response | Promise<Response>;
  /** Whether someone who is signed out may ask. */
  isPublic?: boolean;
  /** What the body may hold beyond a few fields. */
  bodyKind?: BodyKind;
}

type RouteOptions = Pick<Route, 'isPublic' | 'bodyKind'>;

export function get(path: string, handle: Route['handle'], options: RouteOptions = {}): Route {
  return { method: 'GET', path, handle, ...options };
}

export function post(path: string, handle: Route['handle'], options: RouteOptions = {}): Route {
  return { method: 'POST', path, handle, ...options };
}
