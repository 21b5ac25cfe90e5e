// Making an assignment, and changing one.
import { html } from 'hono/html';
import { SANITIZERS } from '../../../grader/worker/protocol.ts';
import type { Class, Terms } from '../../store/rows.ts';
import { DAY, fromLocal, toLocal } from '../../time.ts';
import { storedChallenge } from '../../work/challenges.ts';
import type { InAssignment, InClass } from '../access.ts';
import type { Page, Visit } from '../visit.ts';
import {
  assignmentTrail,
  button,
  type Content,
  choice,
  classTrail,
  columns,
  field,
  form,
  hint,
  section,
  tick,
} from './parts.ts';

function basisFields(visit: Visit, first: string, sanitizers: boolean): Content {
  const options = visit.services.published.map(
    ({ challenge: { id, manifest } }): [string, string] => [
      id,
      `${id.replace(/^ch0?(\d+).*/, '$1')}. ${manifest.title}` +
        (manifest.cores > 1 ? ` (${manifest.cores} cores)` : ''),
    ],
  );
  return [
    choice('Challenge', 'challenge', [['', first], ...options]),
    hint(
      'The solutions and hidden tests of these are public. For marks that count, vary one and ' +
        'upload it.',
    ),
    field(
      'Or a private challenge',
      { type: 'file', name: 'file', accept: '.zip' },
      html`A zip of the folder that <code>hotloop new</code> writes.
        Learners never see its reference, and of its hidden tests only the names.`,
    ),
    tick(
      'Require the sanitizers',
      'sanitizers',
      sanitizers,
      'They catch overreads and data races. A grading takes longer, and only a grader on ' +
        'Linux with bubblewrap will take it.',
    ),
  ];
}

function termFields(klass: Class, terms: Terms): Content {
  const time = (name: 'opens_at' | 'due_at'): Record<string, string | boolean> => ({
    name,
    type: 'datetime-local',
    required: true,
    value: toLocal(terms[name], klass.time_zone),
  });
  const amount = (name: 'points' | 'late_days' | 'late_percent' | 'attempts', step = 1) => ({
    name,
    type: 'number',
    min: 0,
    step,
    value: terms[name],
  });
  return [
    field(
      'Title',
      { name: 'title', value: terms.title },
      'Its column in the gradebook. If empty, the challenge’s title.',
    ),
    html`<div class="room-grid">
      ${field('Opens', time('opens_at'), `In ${klass.time_zone}.`)}
      ${field('Due', time('due_at'), 'Until that minute is over.')}
      ${field('Points', amount('points', 0.01))}
      ${field('Attempts', amount('attempts'), 'Empty for no limit. The best counts.')}
      ${field('Days accepted late', amount('late_days'))}
      ${field('Percent lost each late day', amount('late_percent', 0.01))}
    </div>`,
    tick('Show a leaderboard, under pseudonyms', 'has_leaderboard', terms.has_leaderboard === 1),
  ];
}

export function newAssignmentPage(visit: Visit, place: InClass): Page {
  const { klass } = place;
  const now = visit.db.now();
  const nextWeek = `${toLocal(now + 7 * DAY, klass.time_zone).slice(0, 10)}T23:59`;
  const terms: Terms = {
    title: '',
    points: 100,
    opens_at: now,
    due_at: fromLocal(nextWeek, klass.time_zone),
    late_days: 3,
    late_percent: 10,
    attempts: null,
    has_leaderboard: 0,
  };
  const machines = visit.services.dispatcher.machines();
  const sanitizers =
    machines.length === 0 || machines.some(({ stages }) => stages.includes(SANITIZERS));
  const fields = [
    basisFields(visit, 'Choose…', sanitizers),
    termFields(klass, terms),
    button('Make the assignment'),
  ];
  const body = form(visit, `classes/${klass.id}/assignments/`, fields);
  return { title: 'New assignment', trail: classTrail(place), body };
}

export function assignmentSettingsPage(visit: Visit, place: InAssignment): Page {
  const { klass, assignment } = place;
  const path = `assignments/${assignment.id}/`;
  const { manifest } = storedChallenge(visit.db, assignment.challenge_hash).challenge;
  const terms = [
    termFields(klass, assignment),
    hint('Changes apply to marks already given, overrides too. No attempt is taken back.'),
    button('Save'),
  ];
  const basis = [
    basisFields(visit, `Keep “${manifest.title}”`, assignment.needs_sanitizers === 1),
    button('Replace, and regrade everything', ''),
  ];
  const removal = [
    html`<p>This removes its submissions and marks, for good.</p>`,
    field('To confirm, type its title', { name: 'confirm', required: true }),
    button('Delete the assignment', 'danger'),
  ];
  const confirm = 'Every submission will be graded again, and marks may go down. Go on?';
  const body = columns(
    section('Terms', form(visit, `${path}settings/`, terms)),
    html`<div class="room-stack">
      ${section('The challenge and its stages', form(visit, `${path}challenge/`, basis, { confirm }))}
      ${section('Delete it', form(visit, `${path}delete/`, removal))}
    </div>`,
  );
  return { title: 'Settings', trail: assignmentTrail(place), body };
}
