// `hotloop check`: the chapters, labs and challenges that it looks at, and what it finds in each.
import { join } from 'node:path';
import { HotloopError } from '../engine/errors.ts';
import { Course } from '../engine/node/course.ts';
import { ROOT } from '../engine/node/paths.ts';
import { chapterProblems } from '../toolchain/authoring/check-chapter.ts';
import { labProblems } from '../toolchain/authoring/check-lab.ts';
import { selectIds } from '../toolchain/programs/subject.ts';
import { type CheckOptions, challengeFindings, type Findings } from './check.ts';
import { findChallenge, isChallengeFolder } from './open.ts';

const course = new Course(ROOT);

/** The chapters, ids and folders that these names stand for. No names stand for the whole course. */
export function selectForCheck(names: string[]): string[] {
  const known = [...course.labIds(), ...course.challengeIds()];
  const folders = names.filter((name) => !known.includes(name) && isChallengeFolder(name));
  const ids = names.filter((name) => !folders.includes(name));
  const chosen =
    ids.length > 0 || folders.length === 0 ? selectIds(ids, known, 'lab or challenge') : [];
  const chapters = course
    .chapters()
    .map(({ folder }) => folder)
    .filter((one) => names.length === 0 || ids.some((name) => name.replace(/\/$/, '') === one));
  return [...chapters, ...chosen, ...folders];
}

export async function findingsOf(id: string, options: CheckOptions): Promise<Findings> {
  const isLab = course.labIds().includes(id);
  const folder = course.challengeIds().includes(id) ? course.challengeFolder(id) : id;
  const chapter = course.chapters().find((one) => one.folder === id);
  try {
    if (chapter) return { problems: await chapterProblems(course, chapter), notes: [] };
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
