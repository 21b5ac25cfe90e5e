// Instrumented builds and runs in the page, with the same engine as `hotloop explain`.

import { instrumentedLabName, modelName } from '../../../../engine/compile/toolchain.ts';
import { HotloopError } from '../../../../engine/errors.ts';
import { explainProgram, type Instrumented } from '../../../../engine/explain/explain.ts';
import type { Explanation, Race } from '../../../../engine/explain/explanation.ts';
import { type Geometry, geometryOf } from '../../../../engine/explain/geometry.ts';
import {
  defaultPoints,
  pointsAt,
  type Setting,
  settingsOf,
} from '../../../../engine/explain/points.ts';
import {
  explainSolution,
  findRaces,
  type SolutionPrograms,
} from '../../../../engine/explain/solution.ts';
import type { TestResult } from '../../../../engine/grade/grade.ts';
import { examinerProject, SOLUTION, solutionProject } from '../../../../engine/grade/projects.ts';
import type { Lab } from '../../../../engine/manifest/lab.ts';
import type { Project } from '../../../../engine/source/project.ts';
import { downloadError, fetchAsset, toolchain } from '../../browser/assets.ts';
import { runCompiler, watchDownload } from '../../browser/compiler.ts';
import { type LockOptions, withCpu } from '../../browser/cpu-lock.ts';
import { launchInBrowser } from '../../browser/launch.ts';
import { fetchModuleNamed, requireThreads } from '../../browser/run.ts';
import { storedMachine } from '../../storage/machine.ts';
import { STAGES, type StatusView } from '../../ui/status-line.ts';
import { isSameProject } from '../results/overlay.ts';
import type { PageChallenge } from '../subject.ts';

/** What the code in the editor belongs to. */
export interface Subject {
  lab?: Lab;
  /** Whether the site has the unedited lab ready. */
  isInstrumented?: boolean;
  challenge?: PageChallenge;
}

export interface Job {
  signal: AbortSignal;
  status: StatusView;
}

export interface Explained {
  explanation: Explanation;
  /** The sizes and thread counts that the file offers. */
  settings: Setting[];
}

const MODELLING = 'Running it through the models…';

const lockOf = ({ signal, status }: Job): LockOptions => ({
  signal,
  onWaiting: () => status.show(STAGES.wait),
});

function ownGeometry(): Geometry {
  const machine = storedMachine.read();
  const sizes = machine?.caches.map(({ bytes }) => bytes.value);
  return geometryOf(sizes, machine?.lineBytes?.value, 'measured');
}

async function fetchModel(signal: AbortSignal): Promise<Uint8Array> {
  try {
    const response = await fetchAsset(modelName(toolchain), { signal });
    return new Uint8Array(await response.arrayBuffer());
  } catch (error) {
    throw signal.aborted ? error : downloadError("Explain's models", error);
  }
}

const ready = ({ module }: Pick<Instrumented, 'module'>): Instrumented => ({
  module,
  launch: launchInBrowser(module),
});

async function instrument(project: Project, job: Job, ownFiles?: string[]): Promise<Instrumented> {
  watchDownload(job.status.showDownload);
  const built = await runCompiler('instrument', project, {
    ...lockOf(job),
    instrumentation: { model: await fetchModel(job.signal), ownFiles },
    onStage: (stage) => job.status.show(STAGES[stage]),
  });
  return ready(built);
}

async function solutionPrograms(
  challenge: PageChallenge,
  source: string,
  job: Job,
): Promise<SolutionPrograms> {
  const solution = await instrument(solutionProject(challenge, source), job, [SOLUTION]);
  // A private challenge has nothing ready on the site.
  const { module } = challenge.modules
    ? await fetchModuleNamed(challenge.modules.examiner, job.signal)
    : await runCompiler('build', examinerProject(challenge), lockOf(job));
  return { solution, examiner: launchInBrowser(module) };
}

function holdingCpu<Result>(job: Job, doing: string, work: () => Promise<Result>): Promise<Result> {
  return withCpu(() => {
    job.status.show(doing);
    return work();
  }, lockOf(job));
}

export async function explainInBrowser(
  project: Project,
  { lab, isInstrumented, challenge }: Subject,
  setting: Setting | undefined,
  job: Job,
): Promise<Explained> {
  if (lab?.manifest.targets.includes('wasm') === false) {
    throw new HotloopError('input', 'This lab runs only natively, and Explain needs WebAssembly.');
  }
  requireThreads();
  job.status.show(STAGES.fetch);
  const options = { signal: job.signal, geometry: ownGeometry() };
  if (challenge) {
    const programs = await solutionPrograms(challenge, project.files[0]?.text ?? '', job);
    const explanation = await holdingCpu(job, MODELLING, () => explainSolution(programs, options));
    return { explanation, settings: [] };
  }

  const isPrecompiled = isInstrumented && lab && isSameProject(project, lab.project);
  const program = isPrecompiled
    ? ready(await fetchModuleNamed(await instrumentedLabName(project, toolchain), job.signal))
    : await instrument(project, job);
  let settings: Setting[] = [];
  const explanation = await holdingCpu(job, MODELLING, () =>
    explainProgram(program, {
      ...options,
      onProgress: (done) => job.status.show(MODELLING, done),
      choose(points) {
        settings = settingsOf(points);
        const asked = setting ? pointsAt(points, setting) : [];
        return asked.length > 0 ? asked : defaultPoints(points, lab?.manifest);
      },
    }),
  );
  return { explanation, settings };
}

export async function findRacesInBrowser(
  challenge: PageChallenge,
  source: string,
  groups: TestResult['group'][],
  job: Job,
): Promise<Race[]> {
  const programs = await solutionPrograms(challenge, source, job);
  return holdingCpu(job, 'Looking for data races…', () => findRaces(programs, groups, job.signal));
}
