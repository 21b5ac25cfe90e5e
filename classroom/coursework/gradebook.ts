// Exports a class's marks in the layout that each gradebook imports.
import { learnersOf } from '../people/members.ts';
import { canvasFields } from '../roster/entries.ts';
import type { Database } from '../store/database.ts';
import type { Assignment, Member } from '../store/rows.ts';
import { type GradebookRow, gradebookRows } from './gradebook-rows.ts';

export const FORMATS = ['canvas', 'moodle', 'plain'] as const;

export interface ExportOptions {
  format: (typeof FORMATS)[number];
  /**
   * Whether missing work gets 0, and not a blank, once the assignment has closed for the learner.
   */
  missingIsZero: boolean;
}

interface FileLayout {
  headings: string[];
  identity(member: Member): string[];
  excused: string;
}

const CANVAS_COLUMNS = ['Student', 'ID', 'SIS User ID', 'SIS Login ID', 'Section'];

function canvasLayout(members: Member[]): FileLayout {
  const imported = members.find(({ canvas }) => canvas);
  const headings = imported ? Object.keys(canvasFields(imported)) : CANVAS_COLUMNS;
  const identity = (member: Member): string[] => {
    const { name, student_id, email, section } = member;
    const known = { Student: name, LastName: name, 'SIS User ID': student_id, Section: section };
    const cells: Record<string, string> = {
      ...known,
      'SIS Login ID': email,
      ...canvasFields(member),
    };
    return headings.map((heading) => cells[heading] ?? '');
  };
  return { headings, identity, excused: 'EX' };
}

const LAYOUTS: Record<ExportOptions['format'], (members: Member[]) => FileLayout> = {
  canvas: canvasLayout,
  moodle: () => ({
    headings: ['Full name', 'ID number', 'Email address'],
    identity: ({ name, student_id, email }) => [name, student_id, email],
    // Moodle's import has no way to excuse anyone, and refuses a file with a word for a grade.
    excused: '',
  }),
  plain: () => ({
    headings: ['name', 'id', 'email', 'section', 'standing'],
    identity: (one) => [one.name, one.student_id, one.email, one.section, one.standing],
    excused: 'excused',
  }),
};

/** Canvas silently drops a column whose title has one of its own phrases in it. */
const canvasTitle = (title: string): string =>
  title.replace(/(Current|Final|Override) (Score|Points|Grade|Status)/g, '$1-$2');

export function gradebook(
  db: Database,
  classId: string,
  assignments: Assignment[],
  { format, missingIsZero }: ExportOptions,
): unknown[][] {
  // Canvas and Moodle get no unmatched learner, whose self-typed id could be someone else's.
  const learners = learnersOf(db, classId);
  const members = learners.filter(({ standing }) => format === 'plain' || standing === 'enrolled');
  const { headings, identity, excused } = LAYOUTS[format](members);
  // An unclaimed place on the roster may belong to an unmatched learner, so it gets no zero yet.
  const hasUnmatched = learners.some(({ standing }) => standing === 'unmatched');
  const cell = ({
    member,
    summary: { mark, attempts, closesAt },
  }: GradebookRow): number | string => {
    if (mark !== null) return mark === 'excused' ? excused : mark;
    const isMissing = attempts.length === 0 && !(hasUnmatched && !member.account_id);
    return missingIsZero && isMissing && db.now() >= closesAt ? 0 : '';
  };
  const columns = assignments.map((one) => gradebookRows(db, one, members).map(cell));
  const titles = assignments.map(({ title }) => (format === 'canvas' ? canvasTitle(title) : title));
  const maxima = [
    ...headings.map((_, i) => (i === 0 ? '    Points Possible' : '')),
    ...assignments.map(({ points }) => points),
  ];
  return [
    [...headings, ...titles],
    ...(format === 'canvas' ? [maxima] : []),
    ...members.map((member, row) => [...identity(member), ...columns.map((one) => one[row])]),
  ];
}
