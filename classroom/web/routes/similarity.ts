import { notFound } from '../../common/request-error.ts';
import { storedChallenge } from '../../coursework/challenges.ts';
import { ownSolutions, publicSolutions } from '../../similarity/matches.ts';
import { authoriseSubmission, type SubmissionScope } from '../access.ts';
import type { RequestContext } from '../request-context.ts';
import { get, type Route } from '../route.ts';
import { link, timestamp } from '../views/components.ts';
import { comparisonPage, type Side } from '../views/similarity.ts';

function submissionSide(ctx: RequestContext, { klass, member, submission }: SubmissionScope): Side {
  const received = ['Received ', timestamp(submission.received_at, klass)];
  const caption = link(ctx, `submissions/${submission.id}/`, received);
  return { title: member.name, caption, source: submission.source };
}

/** The query names a submission to the same assignment, or a solution. The default is the reference. */
function otherSide(ctx: RequestContext, { assignment }: SubmissionScope): Side {
  if (ctx.query('submission')) {
    const other = authoriseSubmission(ctx, 'assistant', ctx.query('submission'));
    if (other.assignment.id !== assignment.id) throw notFound();
    return submissionSide(ctx, other);
  }
  const solution = [
    ...ownSolutions(storedChallenge(ctx.db, assignment.challenge_hash).challenge),
    ...publicSolutions(ctx.services.builtInChallenges.map(({ challenge }) => challenge)),
  ].find(({ id }) => id === (ctx.query('solution') || 'reference.cpp'));
  if (!solution) throw notFound();
  return { title: 'A known solution', caption: solution.id, source: solution.source };
}

function compare(ctx: RequestContext): Promise<Response> {
  const scope = authoriseSubmission(ctx, 'assistant');
  return ctx.page(comparisonPage(ctx, scope, submissionSide(ctx, scope), otherSide(ctx, scope)));
}

export const similarityRoutes: Route[] = [get('submissions/:submission/compare/', compare)];
