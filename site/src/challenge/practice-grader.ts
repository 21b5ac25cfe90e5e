// Tests and grades in the page, with the same engine as `hotloop grade`.
import type { Built } from '../../../engine/compile/compiler.ts';
import { type Diagnostic, type Failure, toFailure } from '../../../engine/errors.ts';
import { raceTest, withRaceTest } from '../../../engine/explain/solution.ts';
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
import type { Project } from '../../../engine/source/project.ts';
import { codeLines } from '../../../engine/source/scan.ts';
import { runCompiler, warmCompiler, watchDownload } from '../browser/compiler.ts';
import { withCpu } from '../browser/cpu-lock.ts';
import { launchInBrowser } from '../browser/launch.ts';
import { fetchModuleNamed, painted, requireThreads, watchHidden } from '../browser/run.ts';
import { find } from '../dom.ts';
import { STAGES, StatusView } from '../ui/status-line.ts';
import type { Place } from '../workbench/editor/editor.ts';
import { findRacesInBrowser } from '../workbench/explain/jobs.ts';
import { raceMarks } from '../workbench/race-marks.ts';
import type { PageChallenge } from '../workbench/subject.ts';
import { GradeView } from './grade-view.ts';

export interface GradingsOwner {
  mark(diagnostics: Diagnostic[]): void;
  goTo(place: Place): void;
}

/** Drawing takes a core, so the bar moves only in steps of this much. */
const PROGRESS_STEP = 0.1;

export class Gradings {
  readonly #challenge: PageChallenge;
  readonly #owner: GradingsOwner;
  readonly #status: StatusView;
  readonly #view: GradeView;
  readonly #built = new Map<string, Uint8Array<ArrayBuffer>>();
  #latest: Promise<unknown> = Promise.resolve();

  constructor(root: HTMLElement, challenge: PageChallenge, owner: GradingsOwner) {
    this.#challenge = challenge;
    this.#owner = owner;
    this.#status = new StatusView(find(root, '.bench-status'), find(root, 'progress'));
    this.#view = new GradeView(find(root, '.bench-result'), owner.goTo);
    watchDownload(this.#status.showDownload);
  }

  warm(): void {
    void warmCompiler(solutionProject(this.#challenge, this.#challenge.starter));
  }

  async test(source: string, signal: AbortSignal): Promise<void> {
    await this.#withBuilt(source, signal, async (submission) => {
      const examiner = await this.#fetch('examiner', signal);
      const options = { seconds: this.#challenge.manifest.seconds, signal };
      const tests = await this.#holdingCpu(signal, () =>
        testSolution({ examiner, submission }, { public: PUBLIC_SEED }, options),
      );
      const race = await this.#testForRaces(source, tests, ['public'], signal);
      this.#view.showTests(race ? [...tests, race] : tests);
      return undefined;
    });
  }

  /** Resolves to nothing if it was stopped, or could not start. The page has then said so. */
  grade(source: string, signal: AbortSignal): Promise<Grade | undefined> {
    let shown = 0;
    const onProgress = async (done: number): Promise<void> => {
      if (done < shown + PROGRESS_STEP) return;
      shown = done;
      this.#status.show('Timing them in turns…', done);
      await painted();
    };
    return this.#withBuilt(source, signal, async (submission) => {
      const programs = {
        submission,
        examiner: await this.#fetch('examiner', signal),
        starter: await this.#fetch('starter', signal),
        reference: await this.#fetch('reference', signal),
      };
      const [timed, wasHidden] = await this.#holdingCpu(signal, () =>
        watchHidden(() =>
          gradeSolution(this.#challenge.manifest, programs, {
            signal,
            onProgress,
            isPractice: true,
            startsThreads: startsThreads(source),
          }),
        ),
      );
      const race = await this.#testForRaces(source, timed.tests, ['public', 'hidden'], signal);
      const grade = race ? withRaceTest(timed, race) : timed;
      if (wasHidden && grade.measures.length > 0) grade.notes.push(HIDDEN_TAB.message);
      if (this.#challenge.modules || grade.measures.length === 0) this.#view.showGrade(grade);
      else this.#view.showSpeedup(grade);
      return grade;
    });
  }

  /** WebAssembly forgives a weak ordering, so a threaded solution that passes is run once more. */
  async #testForRaces(
    source: string,
    tests: TestResult[],
    groups: TestResult['group'][],
    signal: AbortSignal,
  ): Promise<TestResult | undefined> {
    const hasThreads = [source, this.#challenge.driver].some(startsThreads);
    const hasPassed = tests.length > 0 && tests.every(({ status }) => status === 'passed');
    if (!hasThreads || !hasPassed) return undefined;
    const job = { signal, status: this.#status };
    const races = await findRacesInBrowser(this.#challenge, source, groups, job);
    if (races.length > 0) this.#owner.mark(raceMarks(races, 1));
    return raceTest(races);
  }

  /** A private challenge has no hidden tests here, and its starter stands in for its reference. */
  async #fetch(name: Trusted, signal: AbortSignal): Promise<Launch> {
    const { modules, starter } = this.#challenge;
    if (modules) return launchInBrowser((await fetchModuleNamed(modules[name], signal)).module);
    const project =
      name === 'examiner'
        ? examinerProject(this.#challenge)
        : solutionProject(this.#challenge, starter);
    const key = JSON.stringify(project);
    const module = this.#built.get(key) ?? (await this.#compile(project, signal)).module;
    this.#built.set(key, module);
    return launchInBrowser(module);
  }

  #compile(project: Project, signal: AbortSignal): Promise<Built> {
    return runCompiler('build', project, {
      signal,
      onStage: (stage) => this.#status.show(STAGES[stage]),
      onWaiting: () => this.#status.show(STAGES.wait),
    });
  }

  #holdingCpu<Result>(signal: AbortSignal, work: () => Promise<Result>): Promise<Result> {
    const testing = (): Promise<Result> => {
      this.#status.show('Testing…');
      return work();
    };
    return withCpu(testing, { signal, onWaiting: () => this.#status.show(STAGES.wait) });
  }

  async #build(source: string, signal: AbortSignal): Promise<Launch | Failure> {
    if (source === this.#challenge.starter) return this.#fetch('starter', signal);
    try {
      const { module, diagnostics } = await this.#compile(
        solutionProject(this.#challenge, source),
        signal,
      );
      this.#owner.mark(own(diagnostics));
      this.#view.showProblems(undefined, own(diagnostics));
      return launchInBrowser(module);
    } catch (error) {
      const failure = toFailure(error);
      if (failure.kind === 'cancelled' || isGradersFault(failure)) throw error;
      return failure;
    }
  }

  /** The job before has been stopped, but must finish with the page before this one starts on it. */
  #withBuilt(
    source: string,
    signal: AbortSignal,
    use: (submission: Launch) => Promise<Grade | undefined>,
  ): Promise<Grade | undefined> {
    const working = this.#latest.then(async () => {
      this.#view.begin();
      this.#status.show(STAGES.fetch);
      try {
        requireThreads();
        const built = await this.#build(source, signal);
        const grade = typeof built === 'function' ? await use(built) : this.#refuse(built);
        this.#status.show('');
        return grade;
      } catch (error) {
        const failure = toFailure(error);
        this.#status.show(failure.kind === 'cancelled' ? 'Stopped.' : '');
        if (failure.kind !== 'cancelled') this.#view.showProblems(failure, []);
        return undefined;
      }
    });
    this.#latest = working;
    return working;
  }

  #refuse(failure: Failure): Grade {
    const grade = gradeForBuildFailure(failure);
    const diagnostics = own(failure.diagnostics ?? []);
    this.#owner.mark(diagnostics);
    const line = failure.file === SOLUTION ? failure.line : undefined;
    this.#view.showProblems({ ...failure, ...grade.error, line, diagnostics }, []);
    return grade;
  }
}

const own = (diagnostics: Diagnostic[]): Diagnostic[] =>
  diagnostics.filter(({ file }) => file === SOLUTION);

const startsThreads = (source: string): boolean =>
  /\b(j?thread|async|pthread_create)\b/.test(codeLines(source).join('\n'));
