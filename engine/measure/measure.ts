import { pointsOf, type Ready } from '../harness/protocol.ts';
import type { Sampler } from '../harness/session.ts';
import { groupPoints } from './compare.ts';
import { type GroupResults, measureGroup } from './group.ts';
import { engineOptimises, measureParallelism } from './probes.ts';
import { DEFAULT_RULES, type Machine, measuredRows, type Results, type Rules } from './results.ts';
import { spread } from './statistics.ts';

/** Drawing the chart takes a core from the benchmark, so a group reports only this often. */
const UPDATE_EVERY_NS = 300e6;
/** A group whose intervals are wider than this was disturbed, and is worth timing again. */
const DISTURBED_SPREAD = 0.15;
/** No retake starts that would bring the whole run past this. */
const RETAKE_UNTIL_NS = 8e9;
/** The share of the progress bar that is kept for retakes. */
const RETAKE_SHARE = 0.04;

export interface MeasureOptions {
  rules?: Rules;
  /** Called between rounds, with the results so far. Measuring waits until it has finished. */
  onResults?: (results: Results) => void | Promise<void>;
}

export async function measure(
  sampler: Sampler,
  ready: Ready,
  { rules = DEFAULT_RULES, onResults }: MeasureOptions = {},
): Promise<Results> {
  const { cores, tickNs, pointerBits, context, pinned, eventsProblem } = ready;
  const points = pointsOf(ready);
  const optimising = await engineOptimises(sampler, tickNs);
  const machine: Machine = { cores, tickNs, pointerBits, optimising, pinned, eventsProblem };
  const needed = [
    ...points.map((point) => point.threads),
    ...(rules.claims ?? []).map((claim) => claim.cores),
  ];
  const threads = Math.min(Math.max(...needed), cores);
  if (threads > 1) machine.parallelism = await measureParallelism(sampler, threads, tickNs);

  const groups = groupPoints(points, rules);
  const shared = { sampler, rules, tickNs, warmVariants: new Set<string>() };
  const measured: GroupResults[] = [];
  const publish = async (all: GroupResults[], done: number): Promise<Results> => {
    const rows = all.flatMap((one) => one.rows).sort((a, b) => a.point.index - b.point.index);
    const comparisons = all.flatMap((one) => one.comparisons);
    const results = { machine, context, points, rows, comparisons, done };
    await onResults?.(results);
    return results;
  };
  const progress = (groupsDone: number): number =>
    ((1 - RETAKE_SHARE) * groupsDone) / groups.length;

  for (const [index, group] of groups.entries()) {
    let sinceUpdateNs = 0;
    let furthest = 0;
    const results = await measureGroup(group, index, {
      ...shared,
      async afterRound(done, roundNs, soFar) {
        sinceUpdateNs += roundNs;
        // A group may go on for more rounds than it first planned, and progress must not go back.
        furthest = Math.max(furthest, done);
        if (sinceUpdateNs < UPDATE_EVERY_NS) return;
        sinceUpdateNs = 0;
        await publish([...measured, soFar()], progress(index + furthest));
      },
    });
    measured.push(results);
    if (groups.length > 1) await publish(measured, progress(index + 1));
  }

  // Interleaving protects comparisons within a group, but a burst of other work would still put a
  // bump in the sweep. The steadier of two takes is kept, whatever it says about the variants.
  let spentNs = measured.reduce((sum, one) => sum + one.spentNs, 0);
  const worstFirst = [...measured.entries()].sort(([, a], [, b]) => noiseOf(b) - noiseOf(a));
  for (const [index, first] of groups.length > 1 ? worstFirst : []) {
    if (noiseOf(first) <= DISTURBED_SPREAD || spentNs + first.spentNs > RETAKE_UNTIL_NS) break;
    const second = await measureGroup(groups[index] ?? [], index, shared);
    spentNs += second.spentNs;
    const count = ({ rows }: GroupResults): number => measuredRows(rows).length;
    const wrong = first.comparisons.some(({ answer }) => answer === 'differs');
    // A row that fails only the second time has still failed.
    const lostRow = count(second) < count(first);
    const isSteadier = count(second) === count(first) && noiseOf(second) < noiseOf(first);
    if (!wrong && (lostRow || isSteadier)) measured[index] = second;
  }
  return publish(measured, 1);
}

function noiseOf({ rows }: GroupResults): number {
  return Math.max(0, ...measuredRows(rows).map(({ time }) => spread(time)));
}
