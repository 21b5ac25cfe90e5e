// The cache and branch models against Cachegrind's, which runs the native build of the same lab.
import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { explainProgram } from '../engine/explain/explain.ts';
import { geometryOf } from '../engine/explain/geometry.ts';
import type { Point } from '../engine/harness/protocol.ts';
import { Session } from '../engine/harness/session.ts';
import { launchNative } from '../engine/node/native.ts';
import { withScratch } from '../engine/node/scratch.ts';
import { formatQuantity } from '../engine/report/format.ts';
import { findProgram } from '../toolchain/bootstrap/programs.mjs';
import { buildNative } from '../toolchain/native/build.ts';
import { findNativeCompiler } from '../toolchain/native/compiler.ts';
import { withWasmTools } from '../toolchain/programs/prepare.ts';
import { course, report } from './support.ts';

const EVENTS = { l1_misses: ['D1mr', 'D1mw'], branch_misses: ['Bcm', 'Bim'] };
const TOLERANCE = 0.25;
/** The native build is another compiler's work, so not every lab can agree. */
const MUST_AGREE = 8;

/** None of these has a pointer or a `long` in its data, so the layouts are the same. */
const ROWS: [lab: string, row: string, metric: keyof typeof EVENTS][] = [
  ['ch03/branch-prediction', 'branchy/1048576', 'branch_misses'],
  ['ch03/branchless-select', 'branchy/50', 'branch_misses'],
  ['ch03/branchless-both-sides', 'branchy/50', 'branch_misses'],
  ['ch03/false-branch', 'logical_or/50', 'branch_misses'],
  ['ch03/function-table', 'table/50', 'branch_misses'],
  ['ch04/hot-and-cold', 'together/30000', 'l1_misses'],
  ['ch04/prefetch-patterns', 'shuffled', 'l1_misses'],
  ['ch04/random-access-sweep', 'chained/1048576', 'l1_misses'],
  ['ch04/sequential-access-sweep', 'random_8/4194304', 'l1_misses'],
  ['ch04/single-read', 'prepared/1048576', 'l1_misses'],
  ['ch04/tiling', 'by_rows/1024', 'l1_misses'],
];

const geometry = geometryOf();

/** By `file:line`, the events of a warm-up call and then one of so many iterations. */
function underCachegrind(
  executable: string,
  point: Point,
  events: string[],
  iterations: number[],
): Promise<Map<string, number>> {
  return withScratch(async (folder) => {
    const file = join(folder, 'counts');
    const [first, , last] = geometry.caches.map(({ bytes, ways }) => `${bytes},${ways},64`);
    const options = ['--cache-sim=yes', '--branch-sim=yes', `--D1=${first}`, `--LL=${last}`];
    const through = ['valgrind', '--tool=cachegrind', ...options, `--cachegrind-out-file=${file}`];
    const session = new Session(launchNative(executable, { through }), { callSeconds: 120 });
    try {
      await session.waitUntilReady();
      for (const count of iterations) await session.sample(point, count);
      await session.finish();
    } finally {
      session.close();
    }

    const counts = new Map<string, number>();
    let [source, columns] = ['', ['']];
    for (const text of readFileSync(file, 'utf8').split('\n')) {
      if (text.startsWith('events:')) columns = text.split(' ');
      if (text.startsWith('fl=')) source = basename(text.slice(3));
      if (!/^\d/.test(text)) continue;
      const fields = text.split(' ').map(Number);
      const key = `${source}:${fields[0]}`;
      const count = events.reduce((sum, event) => sum + (fields[columns.indexOf(event)] ?? 0), 0);
      counts.set(key, (counts.get(key) ?? 0) + count);
    }
    return counts;
  });
}

const topOf = (counts: [string, number][]): string =>
  counts.sort(([, a], [, b]) => b - a)[0]?.[0] ?? '';

export async function againstCachegrind(): Promise<void> {
  if (!findProgram(['valgrind'])) return report('Cachegrind: valgrind is not installed', false);
  let agreed = 0;
  await withWasmTools(async (tools) => {
    for (const [id, row, metric] of ROWS) {
      const { project } = course.lab(id);
      const { module } = await tools.instrument(project);
      let chosen: Point[] = [];
      const choose = (points: Point[]): Point[] => {
        chosen = points.filter(({ name }) => name === row);
        return chosen;
      };
      const { variants } = await explainProgram(
        { module, launch: tools.launch(module) },
        { geometry, choose },
      );
      const [[ours], [point]] = [variants, chosen];
      if (!ours || !point) throw new Error(`${id} has no row ${row}.`);

      // Cachegrind counts the set-up too, so two runs that differ only in the loop are subtracted.
      const { executable } = await buildNative(project, findNativeCompiler(), {
        flags: ['-gdwarf-4'],
      });
      const count = ours.iterations;
      const run = (last: number) =>
        underCachegrind(executable, point, EVENTS[metric], [count, last]);
      const [shorter, longer] = [await run(count), await run(2 * count)];
      const theirs = [...longer].map(([key, all]): [string, number] => [
        key,
        (all - (shorter.get(key) ?? 0)) / count,
      ]);

      const total = theirs.reduce((sum, [, one]) => sum + one, 0);
      const [ourLine, theirLine] = [
        topOf(ours.lines.map((one) => [`${one.file}:${one.line}`, one[metric]])),
        topOf(theirs),
      ];
      const ratio = ours.totals[metric] / total;
      const totals = `${formatQuantity(ours.totals[metric])} against ${formatQuantity(total)}, ${ratio.toFixed(3)}`;
      report(`${id} ${row}, ${metric}: ${totals}; ${ourLine} against ${theirLine}`);
      if (ourLine === theirLine && Math.abs(ratio - 1) <= TOLERANCE) agreed++;
    }
  });
  report(
    `Cachegrind agrees on line and total in ${agreed} of ${ROWS.length}`,
    agreed >= MUST_AGREE,
  );
}
