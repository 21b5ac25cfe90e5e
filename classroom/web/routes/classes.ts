import { matchKey } from '../../common/match-keys.ts';
import { RequestError } from '../../common/request-error.ts';
import { addClass, changeClass, deleteClass } from '../../coursework/classes.ts';
import { authoriseClass, requireAccount } from '../access.ts';
import { line, optionalLine, timeZone } from '../fields.ts';
import type { RequestContext } from '../request-context.ts';
import { get, post, type Route } from '../route.ts';
import { classPage, classSettingsPage, historyPage, homePage } from '../views/classes.ts';

const SETTINGS = { name: line('The name of the class'), time_zone: timeZone };

/** Requires the user to confirm a deletion by typing the name of what is to be deleted. */
export function requireConfirmed(ctx: RequestContext, name: string): void {
  const { confirm } = ctx.form({ confirm: optionalLine('The name') });
  if (matchKey(confirm) !== matchKey(name)) throw new RequestError(`To confirm, type “${name}”.`);
}

function create(ctx: RequestContext): Response {
  const account = requireAccount(ctx);
  if (account.rank === 'user') throw new RequestError('Only an instructor can make a class.', 403);
  return ctx.redirect(`classes/${addClass(ctx.db, account, ctx.form(SETTINGS)).id}/`);
}

function change(ctx: RequestContext): Response {
  const { klass, me } = authoriseClass(ctx, 'instructor');
  changeClass(ctx.db, me, ctx.form(SETTINGS));
  return ctx.redirect(`classes/${klass.id}/`, 'Saved.');
}

function remove(ctx: RequestContext): Response {
  const { klass } = authoriseClass(ctx, 'instructor');
  requireConfirmed(ctx, klass.name);
  deleteClass(ctx.db, klass);
  return ctx.redirect('', 'The class is deleted.');
}

export const classRoutes: Route[] = [
  get('', (ctx) => ctx.page(homePage(ctx, requireAccount(ctx)))),
  post('classes/', create),
  get('classes/:class/', (ctx) => ctx.page(classPage(ctx, authoriseClass(ctx, 'learner')))),
  get('classes/:class/history/', (ctx) =>
    ctx.page(historyPage(ctx, authoriseClass(ctx, 'assistant'))),
  ),
  get('classes/:class/settings/', (ctx) =>
    ctx.page(classSettingsPage(ctx, authoriseClass(ctx, 'instructor'))),
  ),
  post('classes/:class/settings/', change),
  post('classes/:class/delete/', remove),
];
