import { join } from 'node:path';
import { HotloopError } from '../../engine/errors.ts';
import { Course } from '../../engine/node/course.ts';
import { ROOT } from '../../engine/node/paths.ts';
import { terminalText } from '../../engine/report/terminal.ts';
import { challengeFindings, type Findings } from '../../grader/check.ts';
import { findChallenge, isChallengeFolder } from '../../grader/open.ts';
import { chapterProblems } from '../../toolchain/authoring/check-chapter.ts';
import { labProblems } from '../../toolchain/authoring/check-lab.ts';
import { selectIds } from '../../toolchain/programs/subject.ts';
import { printJson } from '../print/output.ts';

export interface CheckOptions {
  gain?: boolean;
  sanitizers?: boolean;
  json?: boolean;
}

const course = new Course(ROOT);

async function findingsOf(id: string, options: CheckOptions): Promise<Findings> {
  const isLab = course.labIds().includes(id);
  const folder = course.challengeIds().includes(id) ? course.challengeFolder(id) : id;
  const chapter = course.chapters().find((one) => one.folder === id);
  try {
    if (chapter) return { problems: chapterProblems(course, chapter), notes: [] };
    if (isLab) return { problems: await labProblems(course, id), notes: [] };
    return await challengeFindings(findChallenge(id), folder, options);
  } catch (error) {
    if (!(error instanceof HotloopError) || error.failure.kind !== 'input') throw error;
    const { file = isLab ? course.labFile(id) : folder, line, message } = error.failure;
    // A compiler names a file from within the challenge's folder.
    const path = line ? `${join(folder, file)}:${line}` : file;
    return { problems: [{ file: path, message }], notes: [] };
  }
}

export async function check(names: string[], options: CheckOptions): Promise<void> {
  const known = [...course.labIds(), ...course.challengeIds()];
  const folders = names.filter((name) => !known.includes(name) && isChallengeFolder(name));
  const ids = names.filter((name) => !folders.includes(name));
  const chosen =
    ids.length > 0 || folders.length === 0 ? selectIds(ids, known, 'lab or challenge') : [];
  const chapters = course
    .chapters()
    .map(({ folder }) => folder)
    .filter((one) => names.length === 0 || ids.some((name) => name.replace(/\/$/, '') === one));
  const checked = [...chapters, ...chosen, ...folders];

  const all = { problems: [] as object[], notes: [] as object[] };
  for (const id of checked) {
    const found = await findingsOf(id, options);
    for (const kind of ['problems', 'notes'] as const) {
      all[kind].push(...found[kind].map((one) => ({ id, ...one })));
      for (const { file, message } of options.json ? [] : found[kind]) {
        console.log(terminalText(`${file}: ${kind === 'notes' ? 'note: ' : ''}${message}`));
      }
    }
  }
  const { length: count } = all.problems;
  if (count > 0) process.exitCode = 1;
  if (options.json) printJson({ checked, ...all });
  else console.log(`Checked ${checked.length}: ${count || 'no'} problem${count === 1 ? '' : 's'}.`);
}
