import { addMember, enrolAs, setStanding } from '../people/members.ts';
import type { Database } from '../store/database.ts';
import { logChange } from '../store/history.ts';
import type { Member } from '../store/rows.ts';
import type { Plan } from './plan.ts';

/** Carries out an import, and returns its counts as text. No learner's work is ever removed. */
export function applyImport(db: Database, actor: Member, plan: Plan, mayDrop: boolean): string {
  const drops = mayDrop ? plan.drops : [];
  const counts = `${plan.adds.length} added, ${plan.changes.length} changed, ${drops.length} dropped`;
  const membership = { class_id: actor.class_id, account_id: null };
  db.transaction(() => {
    for (const entry of plan.adds) {
      addMember(db, { ...entry, ...membership, role: 'learner', standing: 'enrolled' });
    }
    for (const { member, to } of plan.changes) enrolAs(db, member, to);
    for (const member of drops) setStanding(db, actor, member, 'dropped');
    logChange(db, actor, `Imported a roster: ${counts}`);
  });
  return counts;
}
