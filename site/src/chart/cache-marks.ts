import type { CacheLevel } from '../../../engine/machine/profile.ts';
import { formatBytes } from '../../../engine/report/format.ts';
import type { ChartModel } from './model.ts';

/** Marks, on a chart that sweeps a size, where the learner's own caches end. */
export function withCacheMarks(model: ChartModel, caches: CacheLevel[]): ChartModel {
  const { isSize, ticks } = model.x;
  const [first = 0, last = 0] = [ticks[0]?.value, ticks.at(-1)?.value];
  const landmarks = caches
    .map(({ bytes: { value, certainty } }, level) => {
      const doubt = certainty === 'unsure' ? '?' : '';
      return { value, label: `your L${level + 1}${doubt}`, detail: formatBytes(value) };
    })
    .filter(({ value }) => isSize && value >= first && value <= last);
  return { ...model, x: { ...model.x, landmarks } };
}
