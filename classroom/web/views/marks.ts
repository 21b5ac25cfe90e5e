// The page for one learner's mark in one assignment, and the page that exports a class's marks.
import { html } from 'hono/html';
import { toLocal } from '../../common/time.ts';
import { assignmentsOf } from '../../coursework/assignments.ts';
import { gradebookRows, markSummaryOf } from '../../coursework/gradebook-rows.ts';
import { learnersOf } from '../../people/members.ts';
import { changesIn } from '../../store/history.ts';
import type { ClassScope, MarkScope } from '../access.ts';
import type { Page, RequestContext } from '../request-context.ts';
import {
  actions,
  assignmentBreadcrumbs,
  button,
  changeTable,
  checkboxField,
  classBreadcrumbs,
  columns,
  definitionList,
  field,
  form,
  hint,
  link,
  note,
  pluralise,
  section,
  selectField,
  timestamp,
} from './components.ts';
import { attemptsOf, attemptTable, markOf } from './mark-summary.ts';

const HOW_TO_IMPORT =
  'In Canvas, choose Import in the gradebook. In Moodle, choose Import, CSV file, and map ID ' +
  'number or Email address. Moodle cannot import an excusal, so that is left blank.';

export function markPage(ctx: RequestContext, scope: MarkScope): Page {
  const { klass, assignment, member } = scope;
  const path = `assignments/${assignment.id}/people/${member.id}/`;
  const summary = markSummaryOf(ctx.db, assignment, member);
  const { extension, override } = summary;
  const until = extension?.due_at ? toLocal(extension.due_at, klass.time_zone) : '';
  const extend = [
    field(
      'Due for them',
      { name: 'due_at', type: 'datetime-local', value: until },
      `In ${klass.time_zone}. It applies to work that is already in.`,
    ),
    field(
      'More attempts',
      { name: 'more_attempts', type: 'number', min: 0, value: extension?.more_attempts },
      'Empty both to take the extension away.',
    ),
    button('Save the extension', ''),
  ];
  const decide = [
    field(`Mark, out of ${assignment.points}`, {
      name: 'points',
      type: 'number',
      min: 0,
      step: 0.01,
      value: override?.points,
    }),
    field(
      'Reason',
      { name: 'reason', value: override?.reason },
      'The learner sees it. The mark then stands whatever they submit.',
    ),
    actions(
      button('Set the mark', '', { name: 'decision', value: 'set' }),
      button('Excuse them', '', { name: 'decision', value: 'excuse' }),
      override && button('Take the override away', '', { name: 'decision', value: 'remove' }),
    ),
  ];
  const changes = changesIn(ctx.db, klass.id, { assignment: assignment.id, member: member.id });
  const body = html`
    <div class="room-terms">${definitionList([
      ['Mark', markOf(assignment, summary)],
      ['Due', timestamp(summary.dueAt, klass)],
      ['Attempts', attemptsOf(summary)],
      ['Learner', link(ctx, `people/${member.id}/`, member.student_id || 'Their page')],
    ])}</div>
    ${section('Submissions', attemptTable(ctx, scope, summary))}
    ${columns(
      section('Extension', form(ctx, `${path}extension/`, extend)),
      section('Override', form(ctx, `${path}override/`, decide)),
    )}
    ${section('History', changeTable(changes, klass))}`;
  return { title: member.name, breadcrumbs: assignmentBreadcrumbs(scope), body };
}

export function exportPage(ctx: RequestContext, scope: ClassScope): Page {
  const { klass } = scope;
  const learners = learnersOf(ctx.db, klass.id).filter(({ standing }) => standing !== 'dropped');
  const assignments = assignmentsOf(ctx.db, klass.id);
  const unmatched = learners.filter(({ standing }) => standing === 'unmatched').length;
  const unsettled = assignments.map((assignment) => {
    const changing = gradebookRows(ctx.db, assignment, learners).filter(
      ({ summary }) =>
        summary.pending.length > 0 || summary.attempts.some(({ is_queued }) => is_queued),
    );
    const title = link(ctx, `assignments/${assignment.id}/dashboard/`, assignment.title);
    return (
      changing.length > 0 &&
      note(
        'caution',
        html`${title}: ${pluralise(changing.length, 'mark')} may still change, through work that is in the
          queue or with staff. The file has the best so far, or a blank.`,
      )
    );
  });
  const options = assignments.map(({ id, title }): [string, string] => [id, title]);
  const leftOut = html`The files for Canvas and Moodle leave out ${pluralise(unmatched, 'learner')} whom
    you have yet to ${link(ctx, `classes/${klass.id}/people/`, 'match to the roster')}. Until then,
    a learner who has not signed up gets a blank, and no zero.`;
  const body = html`${unsettled}
    ${unmatched > 0 && note('caution', leftOut)}
    <form class="room-form" action="${ctx.url(`classes/${klass.id}/marks.csv`)}">
      ${selectField('Assignment', 'assignment', [['', 'All of them'], ...options], ctx.query('assignment'))}
      ${checkboxField('Give 0 for missing work, once it has closed', 'zeros', false)}
      ${actions(
        button('For Canvas', 'primary', { name: 'format', value: 'canvas' }),
        button('For Moodle', 'primary', { name: 'format', value: 'moodle' }),
        button('Plain CSV', '', { name: 'format', value: 'plain' }),
      )}
      ${hint(HOW_TO_IMPORT)}
    </form>`;
  return { title: 'Export marks', breadcrumbs: classBreadcrumbs(scope), body };
}
