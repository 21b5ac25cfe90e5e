import { join } from 'node:path';
import { HotloopError } from '../../engine/errors.ts';
import { GRADE_STATUSES } from '../../engine/grade/grade.ts';
import { describeComputer } from '../../engine/node/computer.ts';
import { fileUpload } from '../../grader/archives.ts';
import { gradeBatch, outputFolder } from '../../grader/batch.ts';
import { checkpointName } from '../../grader/checkpoint.ts';
import { readClass, readSolution, singleSolution } from '../../grader/input.ts';
import { findChallenge, type GraderOptions, type Located, withGrader } from '../../grader/open.ts';
import { reportText } from '../../grader/report.ts';
import { showProgress, showStatus } from '../../toolchain/progress.ts';
import { printJson } from '../print/output.ts';
import { requireNativeFor } from './options.ts';

export interface GradeOptions extends GraderOptions {
  out?: string;
  encoding?: string;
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
    footer: `${how}: ${engine}, ${cpu}, ${num_cpus} cores.`,
  };
}

export async function grade(name: string, path: string, options: GradeOptions): Promise<void> {
  requireNativeFor(options, ['flags']);
  const located = findChallenge(name);
  const solution = singleSolution(path);
  return solution ? gradeFile(located, solution, options) : gradeClass(located, path, options);
}

async function gradeFile(located: Located, path: string, options: GradeOptions): Promise<void> {
  for (const name of ['out', 'encoding'] as const) {
    if (options[name])
      throw new HotloopError('input', `--${name} is for a folder or a zip of submissions.`);
  }
  const source = await readSolution(fileUpload(path), located.challenge);
  await withGrader(located, options, async (grader, engine) => {
    const result = await grader.grade(source, {
      onProgress: (done) => showProgress('Timing', done),
    });
    showStatus('');
    const { context, footer } = contextOf(engine, options);
    const { id, manifest } = located.challenge;
    if (options.json) printJson({ challenge: id, ...result, context });
    else process.stdout.write(reportText(result, manifest.title, footer));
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
  const { challenge } = located;
  const submissions = await readClass(path, options.encoding);
  const checkpoint = checkpointName({
    challenge,
    learners: submissions.map(({ learner, id }) => [learner, id]),
    sanitizers: options.sanitizers !== false,
    cpu: describeComputer().cpu,
  });
  const out = outputFolder(options.out, checkpoint);
  await withGrader(located, options, async (grader, engine) => {
    const { context, footer } = contextOf(engine, options);
    const marked = await gradeBatch(grader, { challenge, submissions, out, checkpoint, footer });
    const csv = join(out, 'grades.csv');
    if (options.json)
      return printJson({ challenge: challenge.id, csv, submissions: marked, context });
    const counts = GRADE_STATUSES.map(
      (status) => `${marked.filter((one) => one.status === status).length} ${status}`,
    );
    console.log(`${counts.join(', ')}. The marks are in ${csv}, beside a report for each learner.`);
    const skipped = marked.find(({ sanitizers }) => sanitizers?.status === 'skipped');
    if (skipped) console.log(skipped.sanitizers?.message);
  });
}
