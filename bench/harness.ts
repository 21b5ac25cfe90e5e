// Our native harness against the real Google Benchmark, on the same source and flags. The two take
// turns, because this machine's speed drifts by more than the difference that is being looked for.
import { execFileSync } from 'node:child_process';
import type { Launch } from '../engine/harness/program.ts';
import type { Point, Ready } from '../engine/harness/protocol.ts';
import { Session } from '../engine/harness/session.ts';
import { selectorsOf } from '../engine/manifest/lab.ts';
import { sameArguments } from '../engine/measure/compare.ts';
import { measuredRows } from '../engine/measure/results.ts';
import { type Estimate, estimate, median, SAME_BAND } from '../engine/measure/statistics.ts';
import { warmUp } from '../engine/measure/warm-up.ts';
import { processorsToPin } from '../engine/node/computer.ts';
import { formatRatio, formatRatioInterval } from '../engine/report/format.ts';
import { readSavedRun } from '../engine/report/saved-run.ts';
import type { Project } from '../engine/source/project.ts';
import { findNativeCompiler } from '../toolchain/native/compiler.ts';
import { prepareNative } from '../toolchain/programs/prepare.ts';
import { withGoogleBuild } from './google.ts';
import { course, program, report } from './support.ts';

const ROUNDS = 31;
const SAMPLES = 9;
/** Both run on this processor, since each core of a shared machine has neighbours of its own. */
const PIN = processorsToPin().slice(0, 1);

function theirNs(executable: string, { name }: Point): number {
  const flags = [`filter=^${name}$`, 'min_time=0.02s', 'format=json'].map(
    (f) => `--benchmark_${f}`,
  );
  const command = [...(PIN.length > 0 ? ['taskset', '--cpu-list', `${PIN}`] : []), executable];
  const json = execFileSync(command[0] ?? '', [...command.slice(1), ...flags], {
    encoding: 'utf8',
    stdio: 'pipe',
  });
  return measuredRows(readSavedRun(name, json).results.rows)[0]?.time.value ?? Number.NaN;
}

async function withSession<Result>(
  launch: Launch,
  use: (session: Session, ready: Ready) => Promise<Result>,
): Promise<Result> {
  const session = new Session(launch);
  try {
    const ready = await session.waitUntilReady();
    if (ready.type !== 'ready') throw new Error('The program offers no benchmarks.');
    return await use(session, ready);
  } finally {
    session.close();
  }
}

/** In a new process each time, as theirs is, so that each gets its share of luck with memory. */
function ourNs(launch: Launch, point: Point): Promise<number> {
  return withSession(launch, async (session, { tickNs }) => {
    const warmed = await warmUp((n) => session.sample(point, n), point, {
      tickNs,
      isNewCode: true,
    });
    const times: number[] = [];
    while (warmed.type === 'warmed' && times.length < SAMPLES) {
      const sample = await session.sample(point, warmed.iterations);
      times.push(sample.type === 'sample' ? sample.wallNs / sample.iterations : Number.NaN);
    }
    return median(times);
  });
}

/** Our time over theirs, for each of the wanted points. */
async function compare(
  project: Project,
  isWanted: (point: Point) => boolean,
  show: (name: string, ratio: Estimate) => void,
): Promise<void> {
  const { launch } = await prepareNative(project, findNativeCompiler(), {
    events: true,
    pin: PIN.length > 0 ? PIN : undefined,
  });
  await withGoogleBuild(project, async (executable) => {
    const points = await withSession(launch, async (_, ready) => ready.points);
    for (const point of points.map((one, index) => ({ ...one, index })).filter(isWanted)) {
      const ratios: number[] = [];
      while (ratios.length < ROUNDS) {
        ratios.push((await ourNs(launch, point)) / theirNs(executable, point));
      }
      show(point.name, estimate(ratios));
    }
  });
}

const describe = (ratio: Estimate): string =>
  `${formatRatio(ratio.value)} of Google Benchmark's time (${formatRatioInterval(ratio)})`;

export async function harness(): Promise<void> {
  for (const { id, project, manifest } of course.labs()) {
    const claimed = manifest.claims.flatMap(selectorsOf).filter(({ threads }) => threads === 1);
    if (claimed.length === 0 || !manifest.targets.includes('native')) continue;
    await compare(
      project,
      (point) =>
        point.threads === 1 &&
        claimed.some((one) => one.variant === point.variant && sameArguments(one, point)),
      (name, ratio) =>
        report(`${id} ${name}: ${describe(ratio)}`, Math.abs(ratio.value - 1) <= 0.1),
    );
  }
  await compare(
    program('empty.cpp'),
    () => true,
    (name, ratio) => report(`empty loop, ${name}: ${describe(ratio)}`, ratio.value <= SAME_BAND),
  );
}
