import { join } from 'node:path';
import { type Failure, HotloopError, toFailure } from '../engine/errors.ts';
import { freshSeed } from '../engine/grade/examiner.ts';
import type { SanitizerStage, TestResult } from '../engine/grade/grade.ts';
import { testSolution } from '../engine/grade/grading.ts';
import { ProgramError } from '../engine/grade/grading-program.ts';
import { PUBLIC_SEED } from '../engine/grade/tests.ts';
import type { Launch } from '../engine/harness/program.ts';
import { SANITIZERS, sanitizerBuilds, sanitizerFinding } from '../engine/native/sanitizers.ts';
import { ROOT } from '../engine/node/paths.ts';
import { withScratch } from '../engine/node/scratch.ts';
import type { Project } from '../engine/source/project.ts';
import { cacheFolder } from '../toolchain/bootstrap/cache-folder.mjs';
import { findNativeCompiler } from '../toolchain/native/compiler.ts';
import { findBubblewrap } from './bubblewrap.ts';
import { buildSanitized, type Sandbox } from './sanitized-build.ts';

export interface StageResult {
  stage: SanitizerStage;
  /** The case that failed, if one did. */
  test?: TestResult;
  /** Set if the stage could not run, through no fault of the solution. */
  couldNotRun?: boolean;
}

/** A sanitizer makes a program ten or twenty times slower. */
const CALL_SECONDS = 60;
/** A solution can print a forged report, so no other name is passed on to a learner. */
const KNOWN_TOOLS = ['AddressSanitizer', 'ThreadSanitizer', 'UndefinedBehaviorSanitizer'];

/** The stage as a grade reports it when `findSandbox` has found no sandbox. */
export function skippedStage(reason: string): SanitizerStage {
  return {
    status: 'skipped',
    message: `The sanitizer stage was skipped: ${reason}. An overread or a data race may have gone unseen.`,
  };
}

/** Finds the programs that the stage needs, or gives the reason why it cannot run here. */
export function findSandbox(
  challengeFolder: string,
  compilerName?: string,
): Sandbox | { reason: string } {
  const found = findBubblewrap();
  if ('problem' in found) return { reason: found.problem };
  try {
    const secret = [ROOT, challengeFolder, cacheFolder()];
    return { bwrap: found.path, compiler: findNativeCompiler(compilerName), secret };
  } catch (error) {
    if (compilerName) throw error;
    return { reason: 'there is no GCC or Clang' };
  }
}

async function runUnder(
  submission: Launch,
  examiner: Launch,
  project: Project,
): Promise<StageResult | undefined> {
  const toolOf = new Map<Failure, string>();
  const diagnose = (failure: Failure, output: string): Failure => {
    const finding = sanitizerFinding(output, project.files);
    if (finding) toolOf.set(finding.failure, finding.tool);
    return finding?.failure ?? failure;
  };
  const seeds = { public: PUBLIC_SEED, hidden: freshSeed(), workload: freshSeed() };
  const tests = await testSolution({ examiner, submission }, seeds, {
    seconds: CALL_SECONDS,
    diagnose,
  });
  const failed = tests.filter(({ status }) => status === 'failed');
  const test = failed.find(({ error }) => error && toolOf.has(error)) ?? failed[0];
  if (!test) return undefined;
  const where = `in the ${test.group === 'hidden' ? 'hidden ' : ''}case “${test.name}”`;
  const reported = test.error && toolOf.get(test.error);
  if (reported) {
    // Only the sanitizer's name: the rest of its report may show a hidden input.
    const tool = KNOWN_TOOLS.find((name) => name === reported);
    const message = `Built natively, it is stopped by ${tool ?? 'a sanitizer'} ${where}.`;
    if (tool === 'ThreadSanitizer' && /atomic_thread_fence/.test(project.files[0]?.text ?? '')) {
      const doubt =
        'But it uses fences, which that tool does not understand, so a person must judge.';
      return { stage: { status: 'inconclusive', message: `${message} ${doubt}` }, test };
    }
    return { stage: { status: 'failed', message }, test };
  }
  // Anything else could come of the sanitizer's slowness, or of this system.
  const message = `Built natively with sanitizers, it fails ${where}, though no sanitizer says why.`;
  return { stage: { status: 'inconclusive', message }, test };
}

export function sanitizerStage(
  project: Project,
  examiner: Launch,
  sandbox: Sandbox,
): Promise<StageResult> {
  return withScratch(async (folder): Promise<StageResult> => {
    const builds = sanitizerBuilds(SANITIZERS).map((names, i) =>
      buildSanitized(project, names, join(folder, `${i}`), sandbox),
    );
    await Promise.allSettled(builds);
    // A race can spoil an answer in one build, and be named only by the next.
    let doubt: StageResult | undefined;
    try {
      for (const built of builds) {
        const result = await runUnder(await built, examiner, project);
        if (result?.stage.status === 'failed') return result;
        doubt ??= result;
      }
    } catch (error) {
      if (!(error instanceof ProgramError || error instanceof HotloopError)) throw error;
      const { kind, message } = error instanceof ProgramError ? error.failure : toFailure(error);
      // What a running program printed is left out, since it may be a hidden input.
      const isBuildFailure = ['compile', 'link'].includes(kind);
      const what = isBuildFailure
        ? `It does not build natively with ${sandbox.compiler.version}, so the sanitizers could not check it: ${message}`
        : 'The sanitizers could not run on this system.';
      return { stage: { status: 'inconclusive', message: what }, couldNotRun: !isBuildFailure };
    }
    if (doubt) return doubt;
    const message =
      'AddressSanitizer, UndefinedBehaviorSanitizer and ThreadSanitizer found nothing.';
    return { stage: { status: 'passed', message } };
  });
}
