// The classroom's Hono app: every route, and the middleware that runs before each.
import { Hono, type MiddlewareHandler } from 'hono';
import { notFound } from './common/request-error.ts';
import { requireAccount } from './web/access.ts';
import { csrfProtection } from './web/csrf.ts';
import { errorResponse } from './web/errors.ts';
import { limitBody, parseForm } from './web/form-body.ts';
import { RequestContext, type Services } from './web/request-context.ts';
import type { Route } from './web/route.ts';
import { accountRoutes } from './web/routes/accounts.ts';
import { assignmentRoutes } from './web/routes/assignments.ts';
import { classRoutes } from './web/routes/classes.ts';
import { markRoutes } from './web/routes/marks.ts';
import { peopleRoutes } from './web/routes/people.ts';
import { rosterRoutes } from './web/routes/roster.ts';
import { similarityRoutes } from './web/routes/similarity.ts';
import { submissionRoutes } from './web/routes/submissions.ts';

export const ROUTES: Route[] = [
  ...accountRoutes,
  ...classRoutes,
  ...peopleRoutes,
  ...rosterRoutes,
  ...assignmentRoutes,
  ...submissionRoutes,
  ...similarityRoutes,
  ...markRoutes,
];

const securityHeaders: MiddlewareHandler = (hono, next) => {
  hono.header('Cache-Control', 'no-store');
  hono.header('Referrer-Policy', 'same-origin');
  hono.header('Content-Security-Policy', "frame-ancestors 'none'; form-action 'self'");
  return next();
};

/** The app's paths include the site's base, so it is mounted at `/`. */
export function classroomApp(services: Services): Hono {
  const root = `${services.base}classroom`;
  const requireSession: MiddlewareHandler = (hono, next) => {
    requireAccount(new RequestContext(hono, services));
    return next();
  };

  const app = new Hono()
    .get(root, (hono) => hono.redirect(`${root}/`))
    .use(`${root}/*`, securityHeaders);
  for (const { method, path, handle, isPublic, bodyKind } of ROUTES) {
    const pattern = `${root}/${path}`;
    // These run in this order, so no body is read for a request that is going to be refused.
    if (method === 'POST') app.post(pattern, csrfProtection(services.publicOrigin));
    if (!isPublic) app.on(method, pattern, requireSession);
    if (method === 'POST') app.post(pattern, limitBody(bodyKind), parseForm);
    app.on(method, pattern, (hono) => handle(new RequestContext(hono, services)));
  }
  return app
    .all(`${root}/*`, (hono) => {
      const { path, method } = hono.req;
      if (method === 'GET' && /\/[\w-]+$/.test(path)) return hono.redirect(`${path}/`);
      throw notFound();
    })
    .onError((error, hono) => errorResponse(new RequestContext(hono, services), error));
}
