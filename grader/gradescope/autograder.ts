// What a Gradescope autograder runs, in /autograder: submission/ in, and results/results.json out.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod';
import { HotloopError } from '../../engine/errors.ts';
import type { Challenge } from '../../engine/grade/challenge.ts';
import { forLearner, type Grade, inconclusive } from '../../engine/grade/grade.ts';
import { findSolution } from '../../engine/grade/uploads.ts';
import { readJson } from '../../engine/node/json-file.ts';
import { folderUploads, withInnerZips } from '../archives.ts';
import { anyName } from '../file-names.ts';
import { readSolution } from '../input.ts';
import { findChallenge, withGrader } from '../open.ts';
import { reportText } from '../report.ts';
import { resultsOf } from './results.ts';
import { SETTINGS_FILE } from './zip.ts';

const TRIES = 3;
const CHALLENGE = join('source', 'challenge');

async function submittedSource(challenge: Challenge): Promise<string> {
  const { upload, note } = findSolution(await withInnerZips(folderUploads('submission', anyName)));
  if (!upload) throw new HotloopError('input', note);
  return readSolution(upload, challenge);
}

async function gradeSubmission(): Promise<Grade> {
  const located = findChallenge(CHALLENGE);
  let source: string;
  try {
    source = await submittedSource(located.challenge);
  } catch (error) {
    if (!(error instanceof HotloopError)) throw error;
    const message = `${error.message} Submit one file, solution.cpp.`;
    return inconclusive(message, {}, message);
  }
  return withGrader(located, {}, async (grader) => {
    let grade = inconclusive('');
    for (let tries = 0; tries < TRIES && grade.status === 'inconclusive'; tries++) {
      grade = await grader.grade(source);
    }
    return grade;
  });
}

/** Builds all that grading needs while the image can still download, and proves that it works. */
function setUp(): Promise<void> {
  const located = findChallenge(CHALLENGE);
  return withGrader(located, { sanitizers: false }, async (grader) => {
    const grade = await grader.grade(located.challenge.reference);
    console.log(reportText(grade, 'The reference solution', ''));
    if (grade.status === 'incorrect') process.exitCode = 1;
  });
}

async function writeResults(): Promise<void> {
  const settings = z.object({ version: z.literal(1), points: z.number() });
  const { points } = readJson(join('source', SETTINGS_FILE), SETTINGS_FILE, settings);
  const grade = forLearner(await gradeSubmission());
  const output = reportText(grade, 'Hotloop', '');
  const results = resultsOf(grade, { points, seconds: process.uptime(), output });
  writeFileSync(join('results', 'results.json'), JSON.stringify(results, null, 2));
}

await (process.argv.includes('--set-up') ? setUp() : writeResults());
