import { existsSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { HotloopError } from '../../engine/errors.ts';
import { GRADE_STATUSES } from '../../engine/grade/grade.ts';
import { SOLUTION } from '../../engine/grade/projects.ts';
import { findSubmissions } from '../../engine/grade/uploads.ts';
import { LIMITS } from '../../engine/limits.ts';
import { describeComputer } from '../../engine/node/computer.ts';
import { decodeSource } from '../../engine/source/decode.ts';
import { requireWithinLimits } from '../../engine/source/project.ts';
import { isZip, uploadsIn } from '../../grader/archives.ts';
import { gradeBatch, outputFolder } from '../../grader/batch.ts';
import { findChallenge, type GraderOptions, type Located, withGrader } from '../../grader/open.ts';
import { reportText } from '../../grader/report.ts';
import { requireNativeFor } from '../../toolchain/native/options.ts';
import { showStatus } from '../../toolchain/progress.ts';
import { printJson, showProgress } from '../print/output.ts';

export interface GradeOptions extends GraderOptions {
  out?: string;
  json?: boolean;
}

function contextOf(engine: string, { native }: GradeOptions) {
  const { cpu, num_cpus, architecture } = describeComputer();
  const how = native ? 'A practice score, measured natively' : 'Measured in WebAssembly';
  return {
    context: {
      target: native ? 'native' : 'wasm',
      engine,
      cpu,
      architecture,
      num_cpus,
      date: new Date().toISOString(),
    },
    footing: `${how}: ${engine}, ${cpu}, ${num_cpus} cores.`,
  };
}

export async function grade(name: string, path: string, options: GradeOptions): Promise<void> {
  requireNativeFor(options, ['flags']);
  const located = findChallenge(name);
  if (!existsSync(path)) throw new HotloopError('input', `There is no file or folder ${path}.`);
  const downloaded = join(path, 'src', SOLUTION);
  const isFolder = statSync(path).isDirectory();
  if (isFolder && existsSync(downloaded) && existsSync(join(path, 'CMakeLists.txt'))) {
    return gradeFile(located, downloaded, options);
  }
  return (isFolder || isZip(path) ? gradeClass : gradeFile)(located, path, options);
}

async function gradeFile(located: Located, path: string, options: GradeOptions): Promise<void> {
  if (options.out)
    throw new HotloopError('input', '--out is for a folder or a zip of submissions.');
  requireWithinLimits(1, statSync(path).size / 2);
  const source = decodeSource(path, readFileSync(path));
  await withGrader(located, options, async (grader, engine) => {
    const result = await grader.grade(source, {
      onProgress: (done) => showProgress('Timing', done),
    });
    showStatus('');
    const { context, footing } = contextOf(engine, options);
    const { id, manifest } = located.challenge;
    if (options.json) printJson({ challenge: id, ...result, context });
    else process.stdout.write(reportText(result, manifest.title, footing));
    if (result.status === 'incorrect') process.exitCode = 1;
  });
}

async function gradeClass(located: Located, path: string, options: GradeOptions): Promise<void> {
  if (options.native) {
    throw new HotloopError(
      'input',
      "--native has no sandbox, so it grades only one file of your own, and not a class's.",
    );
  }
  const submissions = findSubmissions(uploadsIn(path));
  if (submissions.length === 0) throw new HotloopError('input', `${path} holds no submissions.`);
  if (submissions.length > LIMITS.submissions) {
    throw new HotloopError(
      'input',
      `${path} holds more than the limit of ${LIMITS.submissions} submissions.`,
    );
  }
  const out = outputFolder(options.out);
  await withGrader(located, options, async (grader, engine) => {
    const { context, footing } = contextOf(engine, options);
    const { id, manifest } = located.challenge;
    const marked = await gradeBatch(grader, submissions, out, { title: manifest.title, footing });
    const csv = join(out, 'grades.csv');
    if (options.json) return printJson({ challenge: id, csv, submissions: marked, context });
    const counts = GRADE_STATUSES.map(
      (status) => `${marked.filter((one) => one.status === status).length} ${status}`,
    );
    console.log(`${counts.join(', ')}. The marks are in ${csv}, beside a report for each learner.`);
    const skipped = marked.find(({ sanitizers }) => sanitizers?.status === 'skipped');
    if (skipped) console.log(skipped.sanitizers?.message);
  });
}
