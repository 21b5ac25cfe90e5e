// Grades a class. Each learner's row and report are written as soon as they are known.
import { existsSync, mkdirSync, readdirSync, renameSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { HotloopError, messageOf } from '../engine/errors.ts';
import { type Grade, inconclusive, withoutSecrets } from '../engine/grade/grade.ts';
import { describeStatus } from '../engine/grade/sentences.ts';
import type { Submission } from '../engine/grade/uploads.ts';
import { csvText } from '../engine/report/csv.ts';
import { terminalText } from '../engine/report/terminal.ts';
import { decodeSource } from '../engine/source/decode.ts';
import type { Grader } from './grader.ts';
import { reportText } from './report.ts';

export interface Marked extends Grade, Omit<Submission, 'upload'> {
  file: string;
  /** The report's path, relative to the output folder. */
  report: string;
}

const COLUMNS = [
  'learner',
  'id',
  'status',
  'score',
  'speedup',
  'tests_passed',
  'tests',
  'sanitizers',
  'late',
  'file',
  'report',
  'message',
  'note',
];

/** Marks are never written over. By default, this is the first free one of grades, grades-2 and so on. */
export function outputFolder(asked: string | undefined): string {
  const isFree = (path: string): boolean =>
    !existsSync(path) || (statSync(path).isDirectory() && readdirSync(path).length === 0);
  if (asked === undefined) {
    let folder = 'grades';
    for (let count = 2; !isFree(folder); count++) folder = `grades-${count}`;
    return folder;
  }
  if (isFree(asked)) return asked;
  const isOurs = ['grades.csv', 'reports'].some((name) => existsSync(join(asked, name)));
  if (statSync(asked).isDirectory() && !isOurs) return asked;
  throw new HotloopError(
    'input',
    `${asked} already holds marks, or is a file. Give --out a new folder.`,
  );
}

function csvRow(marked: Marked): unknown[] {
  const { tests, measures, sanitizers, late } = marked;
  const cells: Record<string, unknown> = {
    ...marked,
    speedup: measures[0] && Number(measures[0].speedup.value.toPrecision(3)),
    tests_passed: tests.filter(({ status }) => status === 'passed').length,
    tests: tests.length,
    sanitizers: sanitizers?.status,
    late: late ? 'late' : '',
  };
  return COLUMNS.map((name) => cells[name] ?? '');
}

function writeMarks(out: string, all: Marked[]): void {
  const csv = join(out, 'grades.csv');
  const text = csvText([COLUMNS, ...all.map(csvRow)]);
  // Without a byte order mark, Excel takes names with accents for another encoding.
  writeFileSync(`${csv}.part`, /\P{ASCII}/u.test(text) ? `\uFEFF${text}` : text);
  renameSync(`${csv}.part`, csv);
}

function reportName({ learner, id }: Submission, taken: Set<string>): string {
  const stem =
    `${learner} ${id}`
      .replace(/[^\p{L}\p{N}]+/gu, '-')
      .replace(/^-|-$/g, '')
      .slice(0, 60) || 'learner';
  let name = stem;
  for (let count = 2; taken.has(name.toLowerCase()); count++) name = `${stem}-${count}`;
  taken.add(name.toLowerCase());
  return `reports/${name}.txt`;
}

export async function gradeBatch(
  grader: Grader,
  submissions: Submission[],
  out: string,
  { title, footer }: { title: string; footer: string },
): Promise<Marked[]> {
  mkdirSync(join(out, 'reports'), { recursive: true });
  const all: Marked[] = [];
  const names = new Set<string>();
  /** The same code gets the same mark. */
  const earlier = new Map<string, Grade>();

  const gradeOne = async ({ upload, note }: Submission): Promise<Grade> => {
    if (!upload) return inconclusive(note);
    const source = decodeSource(upload.path, upload.read());
    const grade = earlier.get(source) ?? (await grader.grade(source));
    if (grade.status !== 'inconclusive') earlier.set(source, grade);
    return grade;
  };

  for (const [index, submission] of submissions.entries()) {
    const { upload, ...who } = submission;
    const grade = await gradeOne(submission).catch((error: unknown) =>
      inconclusive(`It could not be graded: ${messageOf(error)}`),
    );
    const report = reportName(submission, names);
    const heading = [title, who.learner, upload?.path].filter(Boolean).join('\n');
    writeFileSync(join(out, report), reportText(withoutSecrets(grade), `${heading}\n`, footer));
    all.push({ ...who, file: upload?.path ?? '', report, ...grade });

    try {
      writeMarks(out, all);
    } catch (error) {
      // On Windows, a spreadsheet that has the file open locks it. The next row will try again.
      if (index === submissions.length - 1) {
        throw new HotloopError(
          'setup',
          `The marks may be only in grades.csv.part: ${messageOf(error)}`,
        );
      }
    }
    console.error(
      terminalText(`${index + 1}/${submissions.length} ${who.learner}: ${describeStatus(grade)}`),
    );
  }
  return all;
}
