// Grades source code against one challenge, from building it to the last stage.

import { HotloopError, toFailure } from '../engine/errors.ts';
import type { Challenge } from '../engine/grade/challenge.ts';
import { freshSeed } from '../engine/grade/examiner.ts';
import { type Grade, inconclusive, incorrect, type SanitizerStage } from '../engine/grade/grade.ts';
import {
  type GradingOptions,
  gradeSolution,
  type Programs,
  testSolution,
} from '../engine/grade/grading.ts';
import { solutionProject, trustedProjects } from '../engine/grade/projects.ts';
import { describeFailures, gradeForBuildFailure } from '../engine/grade/sentences.ts';
import { isGradersFault, PUBLIC_SEED } from '../engine/grade/tests.ts';
import type { Launch } from '../engine/harness/program.ts';
import type { Project } from '../engine/source/project.ts';
import type { Sandbox } from './sanitized-build.ts';
import { sanitizerStage } from './sanitizer-stage.ts';

export interface Builder {
  build(project: Project): Promise<Launch>;
  /** Ends the compiler's workers, so that they take no core while programs are timed. */
  stopCompiler(): void;
  /** Whether the programs run in no sandbox, and so are the user's own. */
  isNative: boolean;
}

export class Grader {
  readonly #challenge: Challenge;
  readonly #builder: Builder;
  readonly #trusted: Omit<Programs, 'submission'>;
  readonly #sandbox: Sandbox | SanitizerStage;

  private constructor(
    challenge: Challenge,
    builder: Builder,
    trusted: Omit<Programs, 'submission'>,
    sandbox: Sandbox | SanitizerStage,
  ) {
    this.#challenge = challenge;
    this.#builder = builder;
    this.#trusted = trusted;
    this.#sandbox = sandbox;
  }

  /** Throws if the challenge's own programs do not build. In place of a sandbox, say why not. */
  static async prepare(
    challenge: Challenge,
    builder: Builder,
    sandbox: Sandbox | SanitizerStage,
  ): Promise<Grader> {
    const projects = trustedProjects(challenge);
    const build = (name: keyof typeof projects): Promise<Launch> =>
      builder.build(projects[name]).catch((error: unknown) => {
        if (!(error instanceof HotloopError) || isGradersFault(error.failure)) throw error;
        const { file, line, message } = error.failure;
        const own = file === 'solution.cpp' ? `${name}.cpp` : file;
        const text = `The challenge's ${name} does not build: ${message}`;
        throw new HotloopError('input', text, { file: own, line });
      });
    const trusted = {
      examiner: await build('examiner'),
      starter: await build('starter'),
      reference: await build('reference'),
    };
    return new Grader(challenge, builder, trusted, sandbox);
  }

  grade(source: string, options: GradingOptions = {}): Promise<Grade> {
    const started = performance.now();
    return this.#assess(source, (submission) => {
      this.#builder.stopCompiler();
      return gradeSolution(
        this.#challenge.manifest,
        { ...this.#trusted, submission },
        { ...options, buildMs: performance.now() - started, trustClocks: this.#builder.isNative },
      );
    });
  }

  /** Runs every stage but the timing, with one round of the workload. A correct solution gets no score. */
  test(source: string): Promise<Grade> {
    return this.#assess(source, async (submission) => {
      const seeds = { public: PUBLIC_SEED, hidden: freshSeed(), workload: freshSeed() };
      const tests = await testSolution(
        { ...this.#trusted, submission },
        seeds,
        this.#challenge.manifest,
      );
      const outcome = tests.every(({ status }) => status === 'passed') ? inconclusive : incorrect;
      return outcome(describeFailures(tests), { tests });
    });
  }

  async #assess(source: string, run: (submission: Launch) => Promise<Grade>): Promise<Grade> {
    const project = solutionProject(this.#challenge, source);
    let submission: Launch;
    try {
      submission = await this.#builder.build(project);
    } catch (error) {
      const failure = toFailure(error);
      if (!isGradersFault(failure)) return gradeForBuildFailure(failure);
      return inconclusive(`The fault is in the grader, not in the solution. ${failure.message}`);
    }

    const grade = await run(submission);
    if (grade.tests.length === 0 || grade.tests.some(({ status }) => status !== 'passed'))
      return grade;
    if ('status' in this.#sandbox) return { ...grade, sanitizers: this.#sandbox };
    const { stage, test, couldNotRun } = await sanitizerStage(
      project,
      this.#trusted.examiner,
      this.#sandbox,
    );
    const known = { ...grade, sanitizers: stage };
    if (stage.status === 'passed') return known;
    const tests = [...grade.tests, ...(test ? [{ ...test, name: `${test.name} (native)` }] : [])];
    const more = { ...known, tests, measures: [] };
    if (stage.status === 'failed') return incorrect(stage.message, more);
    return inconclusive(stage.message, more, couldNotRun ? undefined : stage.message);
  }
}
