import { autograderZip } from '../../../grader/gradescope/zip.ts';
import { forgetTrials } from '../../queue/trials.ts';
import { Refusal } from '../../refusal.ts';
import type { Class, Terms } from '../../store/rows.ts';
import { fromLocal } from '../../time.ts';
import {
  addAssignment,
  type Basis,
  changeTerms,
  deleteAssignment,
  regradeAll,
  regradeUnscored,
  replaceBasis,
} from '../../work/assignments.ts';
import { type Chosen, challengeInZip, storedChallenge } from '../../work/challenges.ts';
import { inAssignment, inClass } from '../access.ts';
import { checkbox, line, number, optionalLine, optionalNumber, upload } from '../fields.ts';
import { get, post, type Route } from '../route.ts';
import { assignmentSettingsPage, newAssignmentPage } from '../views/assignment-forms.ts';
import { dashboardPage } from '../views/dashboard.ts';
import { counted } from '../views/parts.ts';
import type { Visit } from '../visit.ts';
import { requireConfirmed } from './classes.ts';

function termsFrom(visit: Visit, { time_zone }: Class, usualTitle: string): Terms {
  const form = visit.form({
    title: optionalLine('The title'),
    points: number('Points', { least: 0.01, most: 10_000 }),
    opens_at: line('The opening time'),
    due_at: line('The due time'),
    late_days: optionalNumber('Days accepted late', { least: 0, most: 365, isWhole: true }),
    late_percent: optionalNumber('The percent lost', { least: 0, most: 100 }),
    attempts: optionalNumber('Attempts', { least: 1, most: 100, isWhole: true }),
    has_leaderboard: checkbox,
  });
  return {
    ...form,
    title: form.title || usualTitle,
    opens_at: fromLocal(form.opens_at, time_zone),
    due_at: fromLocal(form.due_at, time_zone),
    late_days: form.late_days ?? 0,
    late_percent: form.late_percent ?? 0,
    has_leaderboard: form.has_leaderboard ? 1 : 0,
  };
}

function basisFrom(visit: Visit, present?: Chosen): Basis {
  const form = visit.form({
    challenge: optionalLine('The challenge'),
    file: upload,
    sanitizers: checkbox,
  });
  if (form.challenge && form.file) throw new Refusal('Choose a challenge or upload one, not both.');
  const needsSanitizers = form.sanitizers;
  if (form.file) return { challenge: challengeInZip(form.file), isPrivate: true, needsSanitizers };
  const own = visit.services.published.find(({ challenge }) => challenge.id === form.challenge);
  if (own) return { challenge: own.challenge, isPrivate: false, needsSanitizers };
  if (present && !form.challenge) return { ...present, needsSanitizers };
  throw new Refusal('Choose a challenge from the list, or upload a private one.');
}

function create(visit: Visit): Response {
  const { klass, me } = inClass(visit, 'instructor');
  const basis = basisFrom(visit);
  const terms = termsFrom(visit, klass, basis.challenge.manifest.title);
  return visit.done(`assignments/${addAssignment(visit.db, me, terms, basis)}/dashboard/`);
}

function change(visit: Visit): Response {
  const place = inAssignment(visit, 'instructor');
  changeTerms(visit.db, place.me, place, termsFrom(visit, place.klass, place.assignment.title));
  return visit.done(`assignments/${place.assignment.id}/dashboard/`, 'Saved.');
}

function replaceChallenge(visit: Visit): Response {
  const { me, assignment } = inAssignment(visit, 'instructor');
  const present = storedChallenge(visit.db, assignment.challenge_hash);
  replaceBasis(visit.db, me, assignment, basisFrom(visit, present));
  return visit.done(`assignments/${assignment.id}/dashboard/`, 'Replaced. Regrading has begun.');
}

function regrade(visit: Visit): Response {
  const { me, assignment } = inAssignment(visit, 'instructor');
  const count = counted(regradeAll(visit.db, me, assignment), 'submission');
  const notice = `${count} will be regraded. Each mark stands until its new one is in.`;
  return visit.done(`assignments/${assignment.id}/dashboard/`, notice);
}

function retry(visit: Visit): Response {
  const { me, assignment } = inAssignment(visit, 'assistant');
  const count = counted(regradeUnscored(visit.db, me, assignment), 'submission');
  return visit.done(`assignments/${assignment.id}/dashboard/`, `${count} will be tried again.`);
}

function tryAgain(visit: Visit): Response {
  const { assignment } = inAssignment(visit, 'assistant');
  forgetTrials(visit.db, assignment);
  return visit.done(`assignments/${assignment.id}/dashboard/`);
}

function gradescope(visit: Visit): Response {
  const { assignment } = inAssignment(visit, 'instructor');
  const { challenge } = storedChallenge(visit.db, assignment.challenge_hash);
  const zip = autograderZip(challenge, assignment.points);
  return visit.download(`${assignment.title} autograder.zip`, 'application/zip', zip);
}

function remove(visit: Visit): Response {
  const { klass, me, assignment } = inAssignment(visit, 'instructor');
  requireConfirmed(visit, assignment.title);
  deleteAssignment(visit.db, me, assignment);
  return visit.done(`classes/${klass.id}/`, 'The assignment is deleted.');
}

export const assignmentRoutes: Route[] = [
  get('classes/:class/assignments/', (visit) =>
    visit.page(newAssignmentPage(visit, inClass(visit, 'instructor'))),
  ),
  post('classes/:class/assignments/', create, { takes: 'upload' }),
  get('assignments/:assignment/dashboard/', (visit) =>
    visit.page(dashboardPage(visit, inAssignment(visit, 'assistant'))),
  ),
  get('assignments/:assignment/settings/', (visit) =>
    visit.page(assignmentSettingsPage(visit, inAssignment(visit, 'instructor'))),
  ),
  post('assignments/:assignment/settings/', change),
  post('assignments/:assignment/challenge/', replaceChallenge, { takes: 'upload' }),
  post('assignments/:assignment/regrade/', regrade),
  post('assignments/:assignment/retry/', retry),
  post('assignments/:assignment/trial/', tryAgain),
  get('assignments/:assignment/gradescope.zip', gradescope),
  post('assignments/:assignment/delete/', remove),
];
