// Plans a roster import without storing anything, so that the instructor can preview it.
import { matchKey, nameKey } from '../common/match-keys.ts';
import type { Identity, Member } from '../store/rows.ts';
import { canvasFields, type Entry } from './entries.ts';

export interface Plan {
  adds: Entry[];
  /** Members whose details differ, and dropped members who are back on the roster. */
  changes: { member: Member; to: Identity }[];
  unchanged: number;
  drops: Member[];
  /** Rows that are left out, and why. */
  skipped: { row: number; name: string; why: string }[];
  notes: string[];
}

const COMPARED = ['name', 'student_id', 'email', 'section', 'canvas'] as const;

const unpadded = (id: string): string => matchKey(id).replace(/^0+(?=\d+$)/, '');
const nameOf = ({ name }: Identity): string => nameKey(name);

/**
 * The values that identify a person. An id's leading zeros are ignored, as spreadsheets drop them.
 */
function identifiers(identity: Identity): Record<string, string> {
  const all = {
    'Canvas id': canvasFields(identity).ID ?? '',
    'student id': unpadded(identity.student_id),
    email: matchKey(identity.email),
  };
  return Object.fromEntries(Object.entries(all).filter(([, value]) => value));
}

const keysOf = (identity: Identity): string[] =>
  Object.entries(identifiers(identity)).map(([kind, value]) => `${kind} ${value}`);

function indexBy<Item>(items: Item[], keys: (item: Item) => string[]): Map<string, Item[]> {
  const pairs = items.flatMap((item) => keys(item).map((key) => ({ key, item })));
  const groups = Map.groupBy(pairs, ({ key }) => key);
  return new Map([...groups].map(([key, group]) => [key, group.map(({ item }) => item)]));
}

/** A new roster fills in and corrects a member's details, but never blanks them. */
function merged(member: Member, entry: Entry): Identity {
  const hasLostZeros =
    unpadded(entry.student_id) === unpadded(member.student_id) &&
    entry.student_id.length < member.student_id.length;
  const student_id = hasLostZeros ? member.student_id : entry.student_id || member.student_id;
  const corrected = { ...canvasFields(entry), 'SIS User ID': student_id };
  return {
    name: entry.name,
    student_id,
    email: entry.email || member.email,
    section: entry.section || member.section,
    canvas:
      entry.canvas && hasLostZeros ? JSON.stringify(corrected) : (entry.canvas ?? member.canvas),
  };
}

/**
 * Marks duplicates as problems. Of identical rows the first is kept, and of conflicting rows none.
 */
function withoutDuplicates(entries: Entry[]): Entry[] {
  const keys = (entry: Entry): string[] =>
    keysOf(entry).length > 0 ? keysOf(entry) : [`name ${matchKey(entry.name)}`];
  const index = indexBy(entries, keys);
  const signature = (entry: Entry): string => [matchKey(entry.name), ...keysOf(entry)].join('\n');
  const problems = new Map<Entry, string>();
  for (const [key, group] of index) {
    const [first] = group;
    if (!first || group.length === 1) continue;
    const isRepeat = keysOf(first).length > 0 && new Set(group.map(signature)).size === 1;
    const rows = group.slice(0, 5).map(({ row }) => row);
    const why = isRepeat
      ? `It repeats row ${first.row}.`
      : `Rows ${rows.join(' and ')} have the same ${key}, and nothing says which is right.`;
    for (const entry of group.slice(isRepeat ? 1 : 0)) problems.set(entry, why);
  }
  return entries.map((entry) => ({ ...entry, problem: entry.problem ?? problems.get(entry) }));
}

/**
 * Returns a search for the members that a row could be. It goes by identifier, or else by name
 * among the members who have no identifier that contradicts the row.
 */
function finder(members: Member[], entries: Entry[]): (entry: Entry) => Member[] {
  const byKey = indexBy(members, keysOf);
  const keyed = (entry: Entry): Member[] => [
    ...new Set(keysOf(entry).flatMap((key) => byKey.get(key) ?? [])),
  ];
  const claimed = new Set(entries.flatMap(keyed));
  const others = members.filter((member) => !claimed.has(member));
  const byName = indexBy(others, (member) => [nameOf(member)]);
  return (entry) => {
    if (keyed(entry).length > 0) return keyed(entry);
    const kinds = Object.keys(identifiers(entry));
    const namesakes = byName.get(nameOf(entry)) ?? [];
    return namesakes.filter((member) => kinds.every((kind) => !identifiers(member)[kind]));
  };
}

/**
 * Detects a match that is probably false. A mistyped id, or one that is only a row number, must not
 * hand one learner's work to another.
 */
function isSomeoneElse(member: Member, entry: Entry): boolean {
  const known = identifiers(member);
  const agreements = Object.entries(identifiers(entry))
    .filter(([kind]) => known[kind])
    .map(([kind, value]) => value === known[kind]);
  const isDoubtful = agreements.includes(false) && agreements.filter(Boolean).length < 2;
  return isDoubtful && nameOf(member) !== nameOf(entry);
}

function notesOn({ adds, changes, drops }: Plan, entries: Entry[]): string[] {
  const notes: string[] = [];
  const valid = entries.filter(({ problem }) => !problem);
  for (const group of indexBy(valid, (entry) => [nameOf(entry)]).values()) {
    if (group.length === 1) continue;
    const rows = group.map(({ row }) => row).join(' and ');
    notes.push(`Rows ${rows} are all called ${group[0]?.name}, and are taken as different people.`);
  }
  for (const { member, to } of changes.filter((one) => nameOf(one.member) !== nameOf(one.to))) {
    notes.push(`${member.name} will be called ${to.name}, and keep the same account and work.`);
  }
  const dropped = new Set(drops.map(nameOf));
  for (const { name, row } of adds.filter((entry) => dropped.has(nameOf(entry)))) {
    notes.push(
      `${name} is both added (row ${row}) and dropped, because the id or email differs. If that ` +
        'is one person, correct their details on their own page first, so that they keep ' +
        'their work.',
    );
  }
  const lengths = valid.flatMap(({ student_id: id }) => (/^[1-9]\d*$/.test(id) ? id.length : []));
  const isPadded = valid.some(({ student_id }) => student_id.startsWith('0'));
  if (adds.length > 0 && !isPadded && new Set(lengths).size > 1) {
    notes.push('The ids differ in length. Check that a spreadsheet has not cut leading zeros.');
  }
  return notes;
}

/**
 * `members` are the class's learners. Learners who came by the join code are left for staff to
 * match.
 */
export function planImport(members: Member[], rows: Entry[]): Plan {
  const known = members.filter((one) => !one.is_self_named || one.standing === 'enrolled');
  const entries = withoutDuplicates(rows);
  const find = finder(known, entries);
  const matches = entries.map((entry) => ({ entry, found: find(entry) }));
  const valid = matches.filter(({ entry }) => !entry.problem);
  const claims = indexBy(valid, ({ found }) => found.map(({ id }) => id));
  // If most rows have an identifier, a row without one is likely a total or a footnote.
  const isMostlyKeyed = 2 * entries.filter((one) => keysOf(one).length > 0).length > entries.length;
  const plan: Plan = { adds: [], changes: [], unchanged: 0, drops: [], skipped: [], notes: [] };

  for (const { entry, found } of matches) {
    const [member] = found;
    const skip = (why: string): void =>
      void plan.skipped.push({ row: entry.row, name: entry.name, why });
    if (entry.problem) skip(entry.problem);
    else if (!member && isMostlyKeyed && keysOf(entry).length === 0)
      skip('It has no id or email, unlike most rows.');
    else if (!member) plan.adds.push(entry);
    else if (found.length > 1) {
      const names = found.slice(0, 5).map(({ name }) => name);
      skip(`It could be any of these in the class: ${names.join('; ')}.`);
    } else if ((claims.get(member.id)?.length ?? 0) > 1) {
      skip(`Another row could be ${member.name} too.`);
    } else if (isSomeoneElse(member, entry)) {
      skip(`It has an id or the email of ${member.name}, but another name and other details.`);
    } else {
      const to = merged(member, entry);
      const isSame = COMPARED.every((field) => to[field] === member[field]);
      if (isSame && member.standing === 'enrolled') plan.unchanged += 1;
      else plan.changes.push({ member, to });
    }
  }
  // Nobody is dropped because their row was unclear.
  const mentioned = new Set(matches.flatMap(({ found }) => found));
  const unclear = new Set(entries.filter(({ problem }) => problem).map(nameOf));
  plan.drops = known.filter(
    (one) => one.standing === 'enrolled' && !mentioned.has(one) && !unclear.has(nameOf(one)),
  );
  return { ...plan, notes: notesOn(plan, entries) };
}
