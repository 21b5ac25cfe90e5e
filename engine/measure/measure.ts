import type { Ready } from '../harness/protocol.ts';
import type { Sampler } from '../harness/session.ts';
import { groupPoints } from './compare.ts';
import { type GroupResults, measureGroup } from './group.ts';
import { measureParallelism } from './parallelism.ts';
import { DEFAULT_RULES, type Machine, type Results, type Rules } from './results.ts';

/** Drawing takes a core from the benchmark, so within a group it happens only this often. */
const UPDATE_EVERY_NS = 300e6;

export interface MeasureOptions {
  rules?: Rules;
  /** Called between rounds, with all that is known so far. Measuring waits until it has finished. */
  onResults?: (results: Results) => void | Promise<void>;
}

export async function measure(
  sampler: Sampler,
  ready: Ready,
  { rules = DEFAULT_RULES, onResults }: MeasureOptions = {},
): Promise<Results> {
  const points = ready.points.map((point, index) => ({ ...point, index }));
  const machine: Machine = { cores: ready.cores, tickNs: ready.tickNs };
  const threads = Math.min(Math.max(...points.map((point) => point.threads)), ready.cores);
  if (threads > 1) machine.parallelism = await measureParallelism(sampler, threads, ready.tickNs);

  const groups = groupPoints(points, rules);
  const warmVariants = new Set<string>();
  let results: Results = {
    machine,
    context: ready.context,
    points,
    rows: [],
    comparisons: [],
    done: 0,
  };
  const including = ({ rows, comparisons }: GroupResults, groupsDone: number): Results => ({
    ...results,
    rows: [...results.rows, ...rows].sort((a, b) => a.point.index - b.point.index),
    comparisons: [...results.comparisons, ...comparisons],
    done: groupsDone / groups.length,
  });

  for (const [index, group] of groups.entries()) {
    let sinceUpdateNs = 0;
    let furthest = 0;
    const measured = await measureGroup(group, index, {
      sampler,
      rules,
      tickNs: ready.tickNs,
      warmVariants,
      async afterRound(done, roundNs, soFar) {
        sinceUpdateNs += roundNs;
        // A group may go on for more rounds than it first planned, and progress must not go back.
        furthest = Math.max(furthest, Math.min(done, 0.95));
        if (sinceUpdateNs < UPDATE_EVERY_NS) return;
        sinceUpdateNs = 0;
        await onResults?.(including(soFar(), index + furthest));
      },
    });
    results = including(measured, index + 1);
    await onResults?.(results);
  }
  return results;
}
