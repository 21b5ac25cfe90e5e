import * as z from 'zod';
import { decodeSource, normaliseSource } from '../../../engine/source/decode.ts';
import { notFound } from '../../common/request-error.ts';
import { addComment, regrade, submissionById, submit } from '../../coursework/submissions.ts';
import { isStaff } from '../../people/members.ts';
import { authoriseAssignment, authoriseSubmission } from '../access.ts';
import { paragraph, upload } from '../fields.ts';
import type { RequestContext } from '../request-context.ts';
import { get, post, type Route } from '../route.ts';
import { submissionStatus } from '../submission-status.ts';
import { submissionPage } from '../views/submission.ts';
import { leaderboardPage, workbenchPage } from '../views/workbench.ts';

const REPEATED =
  'You have sent this very code before. Here is its receipt, and no attempt is used.';

/** Only the source is read from the form. Anything else, such as a score, is ignored. */
function receive(ctx: RequestContext): Response {
  const { me, assignment } = authoriseAssignment(ctx, 'learner');
  const form = ctx.form({
    source: z.string('The source must be text.').default(''),
    file: upload,
  });
  const source = form.file ? decodeSource('The file', form.file) : normaliseSource(form.source);
  const { id, isNew } = submit(ctx.db, assignment, me, source.toWellFormed());
  const path = `submissions/${id}/`;
  const redirect = ctx.redirect(
    path,
    isNew ? 'Your submission has been received and stored.' : REPEATED,
  );
  const submission = submissionById(ctx.db, id);
  if (!ctx.wantsJson || !submission) return redirect;
  const status = submissionStatus(ctx.services, submission, 'learner');
  return ctx.json({ ...status, location: ctx.url(path) }, isNew ? 201 : 200);
}

function show(ctx: RequestContext): Response | Promise<Response> {
  const scope = authoriseSubmission(ctx, 'learner');
  const status = submissionStatus(
    ctx.services,
    scope.submission,
    isStaff(scope.me) ? 'staff' : 'learner',
  );
  return ctx.wantsJson ? ctx.json(status) : ctx.page(submissionPage(ctx, scope, status));
}

function showRecord(ctx: RequestContext): Response {
  const { submission } = authoriseSubmission(ctx, 'assistant');
  ctx.hono.header('Content-Disposition', `attachment; filename="${submission.id}.json"`);
  return ctx.json({
    ...submissionStatus(ctx.services, submission, 'staff'),
    source: submission.source,
  });
}

function comment(ctx: RequestContext): Response {
  const { me, submission } = authoriseSubmission(ctx, 'assistant');
  addComment(ctx.db, me, submission, ctx.form({ text: paragraph('The comment') }).text);
  return ctx.redirect(`submissions/${submission.id}/`);
}

function gradeAgain(ctx: RequestContext): Response {
  const { me, submission } = authoriseSubmission(ctx, 'assistant');
  regrade(ctx.db, me, submission);
  return ctx.redirect(`submissions/${submission.id}/`);
}

function leaderboard(ctx: RequestContext): Promise<Response> {
  const scope = authoriseAssignment(ctx, 'learner');
  if (!scope.assignment.has_leaderboard) throw notFound();
  return ctx.page(leaderboardPage(ctx, scope));
}

export const submissionRoutes: Route[] = [
  get('assignments/:assignment/', (ctx) =>
    ctx.page(workbenchPage(ctx, authoriseAssignment(ctx, 'learner'))),
  ),
  get('assignments/:assignment/leaderboard/', leaderboard),
  post('assignments/:assignment/submissions/', receive, { bodyKind: 'source' }),
  get('submissions/:submission/', show),
  get('submissions/:submission/record.json', showRecord),
  post('submissions/:submission/comments/', comment),
  post('submissions/:submission/regrade/', gradeAgain),
];
