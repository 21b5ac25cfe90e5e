import type { ChartModel } from './model.ts';

const CHARACTER_PX = 7;
const GAP_PX = 6;

/** The values whose labels fit side by side on an axis, however unevenly they are spaced. */
export function ticksThatFit({ ticks, log }: ChartModel['x'], widthPx: number): number[] {
  const along = (value: number): number => (log ? Math.log(value) : value);
  const [first = 0, last = 0] = [ticks[0], ticks.at(-1)].map((tick) => along(tick?.value ?? 0));
  const kept: number[] = [];
  let freeFrom = Number.NEGATIVE_INFINITY;
  for (const { value, label } of ticks) {
    const middle = (widthPx * (along(value) - first)) / (last - first || 1);
    const half = (CHARACTER_PX * label.length) / 2;
    if (middle - half < freeFrom) continue;
    kept.push(value);
    freeFrom = middle + half + GAP_PX;
  }
  return kept;
}
