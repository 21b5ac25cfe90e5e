// Tests and grades in the page, with the same engine as `hotloop grade`.
import { type Diagnostic, type Failure, toFailure } from '../../../engine/errors.ts';
import { findRaces, raceTest, withRaceTest } from '../../../engine/explain/solution.ts';
import type { Grade, TestResult } from '../../../engine/grade/grade.ts';
import { gradeSolution, testSolution } from '../../../engine/grade/grading.ts';
import {
  examinerProject,
  SOLUTION,
  solutionProject,
  type Trusted,
} from '../../../engine/grade/projects.ts';
import { gradeForBuildFailure } from '../../../engine/grade/sentences.ts';
import { isGradersFault, PUBLIC_SEED } from '../../../engine/grade/tests.ts';
import type { Launch } from '../../../engine/harness/program.ts';
import { HIDDEN_TAB } from '../../../engine/measure/warnings.ts';
import { codeLines } from '../../../engine/source/scan.ts';
import { warmCompiler, watchDownload } from '../browser/compiler.ts';
import { launchInBrowser } from '../browser/launch.ts';
import { fetchModuleNamed, painted, requireThreads, watchHidden } from '../browser/run.ts';
import { find } from '../dom.ts';
import { STAGES, StatusLine } from '../ui/status-line.ts';
import { instrumentSolution } from '../workbench/instrumented.ts';
import { Job, SerialQueue } from '../workbench/job.ts';
import type { PanelContext } from '../workbench/panel.ts';
import { raceMarks } from '../workbench/race-marks.ts';
import type { PageChallenge } from '../workbench/subject.ts';
import { GradeView } from './grade-view.ts';

/** Drawing takes a core, so the bar moves only in steps of this much. */
const PROGRESS_STEP = 0.1;

export class PracticeGrader {
  readonly #challenge: PageChallenge;
  readonly #workbench: PanelContext;
  readonly #status: StatusLine;
  readonly #view: GradeView;
  readonly #built = new Map<string, Uint8Array<ArrayBuffer>>();
  readonly #queue = new SerialQueue();

  constructor(root: HTMLElement, workbench: PanelContext, challenge: PageChallenge) {
    this.#challenge = challenge;
    this.#workbench = workbench;
    this.#status = new StatusLine(find(root, '.workbench-status'), workbench.progressBar);
    this.#view = new GradeView(root, (place) => void workbench.edit(place));
    watchDownload(this.#status.showDownload);
  }

  warm(): void {
    void warmCompiler(solutionProject(this.#challenge, this.#challenge.starter));
  }

  async test(source: string, signal: AbortSignal): Promise<void> {
    const job = new Job(signal, this.#status);
    await this.#withBuilt(source, job, async (submission) => {
      const examiner = await this.#trustedProgram('examiner', job);
      const options = { seconds: this.#challenge.manifest.seconds, signal };
      const tests = await job.withCpu('Testing…', () =>
        testSolution({ examiner, submission }, { public: PUBLIC_SEED }, options),
      );
      const race = await this.#testForRaces(source, tests, ['public'], job);
      this.#view.showTests(
        race ? [...tests, race] : tests,
        this.#workbench.button('grade').textContent,
      );
      return undefined;
    });
  }

  /** Resolves to undefined if grading was stopped or could not start. The panel then shows why. */
  grade(source: string, signal: AbortSignal): Promise<Grade | undefined> {
    let shown = 0;
    const onProgress = async (done: number): Promise<void> => {
      if (done < shown + PROGRESS_STEP) return;
      shown = done;
      this.#status.show('Timing them in turns…', done);
      await painted();
    };
    const job = new Job(signal, this.#status);
    return this.#withBuilt(source, job, async (submission) => {
      const programs = {
        submission,
        examiner: await this.#trustedProgram('examiner', job),
        starter: await this.#trustedProgram('starter', job),
        reference: await this.#trustedProgram('reference', job),
      };
      const [timed, wasHidden] = await job.withCpu('Testing…', () =>
        watchHidden(() =>
          gradeSolution(this.#challenge.manifest, programs, {
            signal,
            onProgress,
            isPractice: true,
            startsThreads: startsThreads(source),
          }),
        ),
      );
      const race = await this.#testForRaces(source, timed.tests, ['public', 'hidden'], job);
      const grade = race ? withRaceTest(timed, race) : timed;
      if (wasHidden && grade.measures.length > 0) grade.notes.push(HIDDEN_TAB.message);
      if (this.#challenge.modules || grade.measures.length === 0) this.#view.showGrade(grade);
      else this.#view.showSpeedup(grade);
      return grade;
    });
  }

  /** WebAssembly hides weak memory orders, so threaded code that passes gets a race check. */
  async #testForRaces(
    source: string,
    tests: TestResult[],
    groups: TestResult['group'][],
    job: Job,
  ): Promise<TestResult | undefined> {
    const hasThreads = [source, this.#challenge.driver].some(startsThreads);
    const hasPassed = tests.length > 0 && tests.every(({ status }) => status === 'passed');
    if (!hasThreads || !hasPassed) return undefined;
    const programs = await instrumentSolution(this.#challenge, source, job);
    const races = await job.withCpu('Looking for data races…', () =>
      findRaces(programs, groups, job.signal),
    );
    if (races.length > 0) this.#workbench.mark(raceMarks(races, 1));
    return raceTest(races);
  }

  /** A private challenge has no hidden tests here, and its starter stands in for its reference. */
  async #trustedProgram(name: Trusted, job: Job): Promise<Launch> {
    const { modules, starter } = this.#challenge;
    if (modules) return launchInBrowser((await fetchModuleNamed(modules[name], job.signal)).module);
    const project =
      name === 'examiner'
        ? examinerProject(this.#challenge)
        : solutionProject(this.#challenge, starter);
    const key = JSON.stringify(project);
    const module = this.#built.get(key) ?? (await job.compile('build', project)).module;
    this.#built.set(key, module);
    return launchInBrowser(module);
  }

  async #build(source: string, job: Job): Promise<Launch | Failure> {
    if (source === this.#challenge.starter) return this.#trustedProgram('starter', job);
    try {
      const { module, diagnostics } = await job.compile(
        'build',
        solutionProject(this.#challenge, source),
      );
      this.#workbench.mark(inSolution(diagnostics));
      this.#view.showProblems(undefined, inSolution(diagnostics));
      return launchInBrowser(module);
    } catch (error) {
      const failure = toFailure(error);
      if (failure.kind === 'cancelled' || isGradersFault(failure)) throw error;
      return failure;
    }
  }

  /** Builds the solution and passes it to `use`. It shows any failure, and never rejects. */
  #withBuilt(
    source: string,
    job: Job,
    use: (submission: Launch) => Promise<Grade | undefined>,
  ): Promise<Grade | undefined> {
    return this.#queue.add(async () => {
      this.#view.begin();
      this.#status.show(STAGES.fetch);
      try {
        requireThreads();
        const built = await this.#build(source, job);
        const grade =
          typeof built === 'function' ? await use(built) : this.#showBuildFailure(built);
        this.#status.show('');
        return grade;
      } catch (error) {
        const failure = toFailure(error);
        this.#status.show(failure.kind === 'cancelled' ? 'Stopped.' : '');
        if (failure.kind !== 'cancelled') this.#view.showProblems(failure, []);
        return undefined;
      }
    });
  }

  #showBuildFailure(failure: Failure): Grade {
    const grade = gradeForBuildFailure(failure);
    const diagnostics = inSolution(failure.diagnostics ?? []);
    this.#workbench.mark(diagnostics);
    const line = failure.file === SOLUTION ? failure.line : undefined;
    this.#view.showProblems({ ...failure, ...grade.error, line, diagnostics }, []);
    return grade;
  }
}

const inSolution = (diagnostics: Diagnostic[]): Diagnostic[] =>
  diagnostics.filter(({ file }) => file === SOLUTION);

const startsThreads = (source: string): boolean =>
  /\b(j?thread|async|pthread_create)\b/.test(codeLines(source).join('\n'));
