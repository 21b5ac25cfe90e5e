// The dashboard's report on whether the graders are fit for an assignment.
import { html } from 'hono/html';
import type { ChallengeManifest } from '../../../engine/grade/challenge.ts';
import { type Machine, SANITIZERS } from '../../../grader/worker/protocol.ts';
import { queueLength } from '../../queue/jobs.ts';
import { needsTrial, trialsOf } from '../../queue/trials.ts';
import type { Assignment } from '../../store/rows.ts';
import type { AssignmentScope } from '../access.ts';
import type { Html } from '../page-template.ts';
import type { RequestContext } from '../request-context.ts';
import { actions, button, form, hint, note, pluralise, table, tag } from './components.ts';

export const canTake = (
  machine: Machine,
  assignment: Assignment,
  manifest: ChallengeManifest,
): boolean =>
  machine.cores >= manifest.cores &&
  (!assignment.needs_sanitizers || machine.stages.includes(SANITIZERS));

export const describeMachine = ({ cpu, cores, system, engine }: Machine): string =>
  `${cpu}, ${pluralise(cores, 'core')}, ${system}, ${engine}`;

export function graderReport(
  ctx: RequestContext,
  { assignment }: AssignmentScope,
  manifest: ChallengeManifest,
): Html {
  const machines = ctx.services.dispatcher.machines();
  const trials = new Map(trialsOf(ctx.db, assignment).map((trial) => [trial.machine, trial]));
  const isPending = (machine: Machine): boolean => needsTrial(ctx.db, assignment, machine);
  const rows = machines.map((machine) => {
    const trial = trials.get(JSON.stringify(machine));
    const verdict = trial
      ? [trial.is_fit ? tag('fit', 'good') : tag('not fit', 'bad'), ` ${trial.message}`]
      : isPending(machine)
        ? 'Grading the reference and the starter, as a trial…'
        : 'Not tried, as the assignment has closed.';
    return [html`${machine.name}${hint(describeMachine(machine))}`, verdict];
  });
  const advice =
    machines.length > 0
      ? 'No grader can take this assignment. Add one that can, or change its stages in Settings.'
      : 'No grader is running just now.';
  const isStuck = !machines.some((machine) => canTake(machine, assignment, manifest));
  const isChanging = machines.length === 0 || machines.some(isPending);
  return html`<div class="room-stack" id="graders" ${isChanging && html`data-refresh="5"`}>
    ${isStuck && note('bad', `${advice} Submissions are kept, with their times, and wait.`)}
    ${rows.length > 0 && table(['Grader', 'Trial'], rows)}
    ${actions(
      !isChanging && form(ctx, `assignments/${assignment.id}/trial/`, button('Try them again', '')),
      hint(`${pluralise(queueLength(ctx.db), 'submission')} in the queue, for all classes.`),
    )}
  </div>`;
}
