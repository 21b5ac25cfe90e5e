// An assignment, as staff see it.
import { html } from 'hono/html';
import { gradescopeWarning } from '../../../grader/gradescope/zip.ts';
import { learnersOf } from '../../people/members.ts';
import { type Stored, storedChallenge } from '../../work/challenges.ts';
import { needsStaff } from '../../work/marks.ts';
import { type Row, standingsIn } from '../../work/standings.ts';
import { type Bin, commonFailures, type Match, matches, spreads } from '../../work/summary.ts';
import type { InAssignment } from '../access.ts';
import type { Html } from '../shell.ts';
import type { Page, Visit } from '../visit.ts';
import { graderReport } from './graders.ts';
import {
  actions,
  button,
  type Content,
  classTrail,
  columns,
  facts,
  form,
  hint,
  link,
  section,
  table,
  tag,
  when,
} from './parts.ts';
import { attemptsOf, lateRule, markOf, speedupOf } from './standing.ts';

const FAILURES_SHOWN = 8;

/** Each is a tile that counts its rows, and a filter of the table. */
const GROUPS: Record<string, [title: string, has: (row: Row) => boolean]> = {
  all: ['learners', () => true],
  submitted: ['have submitted', ({ standing }) => standing.attempts.length > 0],
  missing: ['have not submitted', ({ standing }) => standing.attempts.length === 0],
  queued: [
    'are in the queue',
    ({ standing }) => standing.attempts.some(({ is_queued }) => is_queued),
  ],
  staff: ['need staff', ({ standing }) => needsStaff(standing)],
};

function histogram(bins: Bin[], label: string): Html {
  const most = Math.max(...bins.map(({ count }) => count), 1);
  const bars = bins.map(
    ({ label: range, count }) =>
      html`<li><b>${count}</b><i style="--share: ${count / most}"></i><span>${range}</span></li>`,
  );
  return html`<ol class="room-histogram" aria-label="${label}">${bars}</ol>`;
}

function matchTable(visit: Visit, found: Match[]): Content {
  const rows = found.map(({ known, attempts }) => [
    attempts.map(({ member, attempt }, i) => [
      i > 0 && '; ',
      link(visit, `submissions/${attempt.id}/`, member.name),
    ]),
    known ?? 'each other',
  ]);
  return [
    table(['Who', 'Matches'], rows, 'No submission matches another, or a known solution.'),
    hint(
      'Alike but for names, comments and spacing. A flag changes no mark, and proves nothing: ' +
        'a short solution has few shapes.',
    ),
  ];
}

function learnerTable(
  visit: Visit,
  { klass, assignment }: InAssignment,
  rows: Row[],
  found: Match[],
): Html {
  const flagged = new Set(found.flatMap(({ attempts }) => attempts.map(({ member }) => member.id)));
  const cells = rows.map(({ member, standing }) => {
    const latest = standing.attempts.at(-1);
    return [
      [
        link(visit, `assignments/${assignment.id}/people/${member.id}/`, member.name),
        member.standing !== 'enrolled' && tag(member.standing, 'caution'),
        standing.extension && tag('extension'),
        flagged.has(member.id) && tag('matches', 'caution'),
      ],
      member.section,
      attemptsOf(standing),
      latest && when(latest.received_at, klass),
      standing.best?.score,
      speedupOf(standing.best),
      markOf(assignment, standing),
    ];
  });
  const headings = ['Learner', 'Section', 'Attempts', 'Last received', 'Score', 'Speed-up', 'Mark'];
  return table(headings, cells, 'Nobody.');
}

function termsOf(
  { klass, assignment }: InAssignment,
  { challenge, isPrivate, hash }: Stored,
): Html {
  const kind = isPrivate ? tag('private') : tag('solution is public', 'caution');
  return facts([
    [
      'Challenge',
      html`${challenge.manifest.title}, version <code>${hash.slice(0, 12)}</code>${kind}`,
    ],
    ['Stages', `Tests, timing${assignment.needs_sanitizers ? ' and sanitizers' : ''}`],
    ['Opens', when(assignment.opens_at, klass)],
    ['Due', when(assignment.due_at, klass)],
    ['Late work', lateRule(assignment)],
    ['Points', assignment.points],
    ['Attempts', assignment.attempts ?? 'No limit'],
  ]);
}

export function dashboardPage(visit: Visit, place: InAssignment): Page {
  const { klass, me, assignment } = place;
  const path = `assignments/${assignment.id}/`;
  const stored = storedChallenge(visit.db, assignment.challenge_hash);
  const everyone = standingsIn(visit.db, assignment, learnersOf(visit.db, klass.id));
  const rows = everyone.filter(({ member }) => member.standing !== 'dropped');
  const found = matches(
    everyone,
    stored.challenge,
    visit.services.published.map(({ challenge }) => challenge),
  );
  const { scores, speedups } = spreads(rows);
  const failures = commonFailures(rows).slice(0, FAILURES_SHOWN);
  const shown = Object.hasOwn(GROUPS, visit.query('show')) ? visit.query('show') : 'all';
  const tiles = Object.entries(GROUPS).map(
    ([name, [title, has]]) =>
      html`<a href="${visit.url(`${path}dashboard/?show=${name}#learners`)}"
        aria-current="${`${name === shown}`}"><b>${rows.filter(has).length}</b> ${title}</a>`,
  );
  const autograder = link(
    visit,
    `${path}gradescope.zip`,
    'Download it as a Gradescope autograder.',
  );
  const isInstructor = me.role === 'instructor';
  const confirm = 'Every submission will be timed again, and marks may go up or down. Go on?';
  const body = html`
    ${actions(
      rows.some(({ standing }) => needsStaff(standing)) &&
        form(visit, `${path}retry/`, button('Regrade those with no score')),
      link(visit, path, 'Open it as a learner would', 'button'),
      assignment.has_leaderboard === 1 &&
        link(visit, `${path}leaderboard/`, 'Leaderboard', 'button'),
      link(
        visit,
        `classes/${klass.id}/export/?assignment=${assignment.id}`,
        'Export marks',
        'button',
      ),
      isInstructor && [
        link(visit, `${path}settings/`, 'Settings', 'button'),
        form(visit, `${path}regrade/`, button('Regrade everything', ''), { confirm }),
      ],
    )}
    <nav class="room-tiles" aria-label="Which learners to list">${tiles}</nav>
    ${columns(
      section('Terms', termsOf(place, stored)),
      section('Graders', graderReport(visit, place, stored.challenge.manifest)),
    )}
    ${columns(
      section('Best scores', histogram(scores, 'Learners by score')),
      section('Best speed-ups', histogram(speedups, 'Learners by speed-up over the starter')),
    )}
    ${columns(
      section(
        'Tests that fail most',
        table(
          ['Test', 'Learners'],
          failures.map(({ label, count }) => [label, count]),
          'No test has failed.',
        ),
      ),
      section('Matching code', matchTable(visit, found)),
    )}
    <section class="room-section" id="learners">
      <h2>${shown === 'all' ? 'Learners' : `Learners who ${GROUPS[shown]?.[0]}`}</h2>
      ${learnerTable(visit, place, rows.filter(GROUPS[shown]?.[1] ?? Boolean), found)}
    </section>
    ${isInstructor && hint([autograder, ` ${gradescopeWarning(stored.challenge)}`])}`;
  return { title: assignment.title, trail: classTrail(place), body };
}
