// How fast the labs run when this checkout builds them, against another checkout, which
// HOTLOOP_BASELINE names. It shows what a change of compiler, flags or runtime costs.
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { type Point, pointsOf, type Ready } from '../engine/harness/protocol.ts';
import { Session } from '../engine/harness/session.ts';
import { median } from '../engine/measure/statistics.ts';
import { warmUp } from '../engine/measure/warm-up.ts';
import type { Project } from '../engine/source/project.ts';
import { WasmTools } from '../toolchain/wasm/tools.ts';
import { course, report } from './support.ts';

const ROUNDS = 7;
const SLOWER_ALLOWED = 1.1;

interface Checkout {
  tools: WasmTools;
  Session: typeof Session;
}

async function checkoutAt(folder: string): Promise<Checkout> {
  const load = (path: string) => import(pathToFileURL(join(resolve(folder), path)).href);
  return {
    tools: await (await load('toolchain/wasm/tools.ts')).WasmTools.ensure(),
    Session: (await load('engine/harness/session.ts')).Session,
  };
}

async function start({ tools, Session }: Checkout, project: Project): Promise<Session> {
  return new Session(tools.launch((await tools.build(project)).module));
}

/** The middle point of each variant's sweep. */
function typicalPoints(ready: Ready): Point[] {
  const possible = pointsOf(ready).filter(({ threads }) => threads <= ready.cores);
  const sweeps = Map.groupBy(possible, ({ variant }) => variant).values();
  return [...sweeps].flatMap((sweep) => sweep[sweep.length >> 1] ?? []);
}

/** Our time over the baseline's, from samples taken in turns. A skipped point has no ratio. */
async function ratioAt(point: Point, sessions: Session[], tickNs: number): Promise<number[]> {
  let iterations = 1;
  for (const session of sessions) {
    const take = (count: number) => session.sample(point, count);
    const warmed = await warmUp(take, point, { tickNs, isNewCode: true });
    if (warmed.type === 'skipped') return [];
    iterations = warmed.iterations;
  }
  const ratios: number[] = [];
  for (let round = 0; round < ROUNDS; round++) {
    const times: number[] = [];
    for (const session of sessions) {
      const sample = await session.sample(point, iterations);
      if (sample.type === 'skipped') return [];
      times.push(sample.wallNs);
    }
    const [ours = 0, theirs = 0] = times;
    ratios.push(ours / theirs);
  }
  return [median(ratios)];
}

/** A lab's ratio is the geometric mean over its variants. */
async function labRatio(id: string, project: Project, checkouts: Checkout[]): Promise<number> {
  const sessions = await Promise.all(checkouts.map((checkout) => start(checkout, project)));
  try {
    const [ready] = await Promise.all(sessions.map((session) => session.waitUntilReady()));
    if (ready?.type !== 'ready') throw new Error(`${id} has no benchmarks.`);
    const ratios: number[] = [];
    for (const point of typicalPoints(ready)) {
      ratios.push(...(await ratioAt(point, sessions, ready.tickNs)));
    }
    const mean = ratios.reduce((all, one) => all * one, 1) ** (1 / ratios.length);
    report(`${id}: ${mean.toFixed(2)} (${ratios.map((one) => one.toFixed(2)).join(', ')})`);
    return mean;
  } finally {
    for (const session of sessions) session.close();
  }
}

export async function baseline(): Promise<void> {
  const folder = process.env.HOTLOOP_BASELINE;
  if (!folder) return report('set HOTLOOP_BASELINE to another checkout, to compare with it');
  const checkouts = [{ tools: await WasmTools.ensure(), Session }, await checkoutAt(folder)];
  const ratios: number[] = [];
  try {
    for (const { id, project, manifest } of course.labs()) {
      if (manifest.targets.includes('wasm')) ratios.push(await labRatio(id, project, checkouts));
    }
  } finally {
    for (const { tools } of checkouts) tools.close();
  }
  const [middle, worst] = [median(ratios), Math.max(...ratios)];
  const figures = `${middle.toFixed(2)} of the baseline's time, and the worst ${worst.toFixed(2)}`;
  report(`the median of ${ratios.length} labs takes ${figures}`, middle <= SLOWER_ALLOWED);
}
