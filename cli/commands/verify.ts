import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { answerProblems } from '../../engine/course/answers.ts';
import { type Engine, recordingText, targetOf, venueOf } from '../../engine/course/recordings.ts';
import { HotloopError, toFailure } from '../../engine/errors.ts';
import type { Lab } from '../../engine/manifest/lab.ts';
import { describeComputer } from '../../engine/node/computer.ts';
import { Course } from '../../engine/node/course.ts';
import { ROOT } from '../../engine/node/paths.ts';
import { hasCoresFor, judgeClaims } from '../../engine/report/claims.ts';
import { requireCheckout } from '../../toolchain/package.ts';
import { selectIds } from '../../toolchain/programs/subject.ts';
import { showStatus } from '../../toolchain/progress.ts';
import { judgeLabsCode, recordCode } from '../../toolchain/verify/code.ts';
import { findRunner, type LabRun, type Runner } from '../../toolchain/verify/runners.ts';
import { printJson, showProgress } from '../print/output.ts';
import { documentOf, printReport, type Verified } from '../print/verification.ts';

export interface VerifyOptions {
  engine?: Engine[];
  checksums?: boolean;
  record?: boolean;
  compiler?: string;
  json?: boolean;
}

const course = new Course(ROOT);
const computer = describeComputer();

function lackedFreeCores({ manifest }: Lab, { results }: LabRun): boolean {
  if (!results) return false;
  const possible = manifest.claims.filter(({ cores }) => cores <= results.machine.cores);
  return possible.some((claim) => !hasCoresFor(claim, results));
}

async function runLab(
  one: Verified,
  engine: Engine,
  runner: Runner,
  checkOnly: boolean,
): Promise<void> {
  const { lab } = one;
  const onProgress = (done: number): void => showProgress(`${lab.id} in ${engine}`, done);
  if (process.stderr.isTTY) onProgress(0);
  else console.error(`${lab.id} in ${engine} ...`);
  try {
    const job = { lab, checkOnly, onProgress };
    const first = await runner.run(job);
    // Other work often passes. A claim that failed gets no second try, since that would flatter it.
    const { results, ...run } =
      !checkOnly && lackedFreeCores(lab, first) ? await runner.run(job) : first;
    if (!results) return;
    const venue = venueOf(engine, computer.architecture);
    const judgements = checkOnly ? [] : judgeClaims(lab.manifest, results, venue);
    one.runs.push({ ...run, engine, results, judgements });
  } catch (error) {
    const { kind, message } = toFailure(error);
    if (!(error instanceof HotloopError) || kind === 'setup') throw error;
    one.problems.push(`In ${engine}, it failed: ${message}`);
  }
}

export async function verify(names: string[], options: VerifyOptions): Promise<void> {
  const { engine: engines = ['node', 'native'], checksums = false } = options;
  if (checksums && options.record) {
    throw new HotloopError('input', '--checksums times nothing, so there is nothing to --record.');
  }
  if (options.record) requireCheckout('--record');
  const all = selectIds(names, course.labIds(), 'lab').map(
    (id): Verified => ({ lab: course.lab(id), runs: [], code: [], problems: [] }),
  );
  const starts = await Promise.all(engines.map((one) => findRunner(one, options.compiler)));
  const compiled = checksums ? [] : all.map(({ lab }) => lab);
  const code = await judgeLabsCode(compiled, engines.map(targetOf), options.compiler);
  for (const one of all) one.code = code.filter(({ lab }) => lab === one.lab);
  // A browser needs the site, whose lessons quote the recorded code.
  if (options.record) await recordCode(course, code);
  for (const [index, engine] of engines.entries()) {
    const runnable = all.filter(({ lab }) => lab.manifest.targets.includes(targetOf(engine)));
    const runner = runnable.length > 0 ? await starts[index]?.() : undefined;
    if (!runner) continue;
    try {
      for (const one of runnable) await runLab(one, engine, runner, checksums);
    } finally {
      showStatus('');
      await runner.close();
    }
  }
  for (const one of all) one.problems.push(...answerProblems(one.lab.manifest, one.runs));
  const sound = all.filter(({ problems }) => problems.length === 0);

  if (options.json) printJson(documentOf(all, computer));
  else printReport(all, engines, checksums);
  if (options.record) await record(sound);
  const judged = [...all.flatMap(({ runs }) => runs), ...code];
  const anyFails = judged.some((one) => one.judgements.some(({ status }) => status === 'fails'));
  if (anyFails || sound.length < all.length) process.exitCode = 1;
}

async function record(sound: Verified[]): Promise<void> {
  let count = 0;
  for (const { lab, runs } of sound) {
    for (const { engine, built, results } of runs) {
      const path = join(ROOT, course.recordingFile(lab.id, engine));
      const { cpu, architecture, system, virtual } = computer;
      const where = { cpu, architecture, system, virtual, executable: lab.id, date: new Date() };
      await mkdir(dirname(path), { recursive: true });
      await writeFile(path, await recordingText(lab, results, { ...built, ...where }));
      count++;
    }
  }
  console.error(
    `Recorded ${count} runs in wasm-kernels/recorded/. The site shows them at /verify/.`,
  );
}
