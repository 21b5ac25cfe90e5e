// Runs a file only to check its answers: one short call of each point, whose timing means nothing.
import { type Point, pointsOf, type Ready } from '../harness/protocol.ts';
import type { Sampler } from '../harness/session.ts';
import { compareGroup, groupPoints } from './compare.ts';
import { CHECK_COUNTER, rawCounter } from './counters.ts';
import { CHECK_ITERATIONS } from './group.ts';
import type { MeasureOptions } from './measure.ts';
import { DEFAULT_RULES, measuredRows, type Results, type Row } from './results.ts';
import { Series } from './series.ts';

/**
 * `smallest` calls only the first group, which in a sweep is the smallest size. `thorough` calls a
 * threaded point several times, since ThreadSanitizer can miss a race in any one call.
 */
export type CheckScope = 'all' | 'smallest' | 'thorough';

const THOROUGH_CALLS = 8;

export async function check(
  sampler: Sampler,
  { cores, tickNs, pointerBits, context, ...ready }: Ready,
  scope: CheckScope,
  { rules = DEFAULT_RULES, onResults }: MeasureOptions = {},
): Promise<Results> {
  const points = pointsOf(ready);
  const machine = { cores, tickNs, pointerBits, optimising: true };
  const groups = groupPoints(points, rules).slice(0, scope === 'smallest' ? 1 : undefined);
  const results: Results = { machine, context, points, rows: [], comparisons: [], done: 0 };

  const iterations = rules.simulation ? 1 : CHECK_ITERATIONS;
  const call = async (point: Point, group: number): Promise<Row> => {
    const take = () => sampler.sample(point, point.fixedIterations || iterations);
    let sample = await take();
    const calls = scope === 'thorough' && point.threads > 1 ? THOROUGH_CALLS : 1;
    for (let made = 1; made < calls && sample.type !== 'skipped'; made++) sample = await take();
    if (sample.type === 'skipped') {
      return { status: 'skipped', point, reason: sample.reason, message: sample.message };
    }
    const series = new Series(point, 1, rawCounter(sample, CHECK_COUNTER), tickNs);
    series.add(0, sample);
    return series.toRow(group);
  };

  for (const [index, group] of groups.entries()) {
    const rows: Row[] = [];
    for (const point of group) rows.push(await call(point, index));
    results.rows.push(...rows);
    results.comparisons.push(...compareGroup(measuredRows(rows), rules));
    results.done = (index + 1) / groups.length;
    await onResults?.(results);
  }
  return results;
}
