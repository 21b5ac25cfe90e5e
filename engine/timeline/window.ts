// The part of a timeline that is in view, and what falls in each pixel of it.
import { type Interval, lengthOf, type State, type Stretch } from './threads.ts';

const NARROWEST_NS = 100;

/** The nearest window to this one that lies within the recording. */
function within(start: number, length: number, totalNs: number): Interval {
  const from = Math.min(Math.max(start, 0), totalNs - length);
  return { start: from, end: from + length };
}

/** The time `anchor` stays where it is on the screen. */
export function zoomed(view: Interval, factor: number, anchor: number, totalNs: number): Interval {
  const length = Math.min(Math.max(lengthOf(view) / factor, NARROWEST_NS), totalNs);
  return within(anchor - ((anchor - view.start) * length) / lengthOf(view), length, totalNs);
}

export function panned(view: Interval, byNs: number, totalNs: number): Interval {
  return within(view.start + byNs, lengthOf(view), totalNs);
}

/** Pans to show `wanted`, but only if none of it is in view. */
export function revealing(view: Interval, wanted: Interval, totalNs: number): Interval {
  if (wanted.end > view.start && wanted.start < view.end) return view;
  return within(wanted.start - lengthOf(view) / 4, lengthOf(view), totalNs);
}

/** A view centred on `wanted`, three times as long. */
export function framing(wanted: Interval, totalNs: number): Interval {
  const length = Math.min(Math.max(3 * lengthOf(wanted), NARROWEST_NS), totalNs);
  return within((wanted.start + wanted.end - length) / 2, length, totalNs);
}

/** Round times, at most `most` of them, with as many decimals as tell them apart. */
export function axisTicks(view: Interval, most: number): { ns: number; label: string }[] {
  const rough = lengthOf(view) / most;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((one) => one * power >= rough) ?? 10);
  const order = Math.min(Math.max(Math.floor(Math.log10(view.end) / 3), 0), 3);
  const [unit, unitNs] = [['ns', 'µs', 'ms', 's'][order], 1000 ** order];
  const decimals = Math.max(Math.ceil(-Math.log10(step / unitNs) - 1e-9), 0);
  const first = Math.ceil(view.start / step);
  return Array.from({ length: Math.ceil(view.end / step) - first }, (_, index) => {
    const ns = (first + index) * step;
    return { ns, label: `${(ns / unitNs).toFixed(decimals)} ${unit}` };
  });
}

/** The index of the first stretch that ends after this time, or the length if none does. */
export function indexAt(stretches: Stretch[], ns: number): number {
  let [low, high] = [0, stretches.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((stretches[middle]?.end ?? 0) > ns) high = middle;
    else low = middle + 1;
  }
  return low;
}

export function inView(stretches: Stretch[], view: Interval): Stretch[] {
  const near = stretches.slice(indexAt(stretches, view.start), indexAt(stretches, view.end) + 1);
  return near.filter(({ start }) => start < view.end);
}

/** Each state's share of each column, so that many brief waits are neither lost nor enlarged. */
export function columnShares(
  stretches: Stretch[],
  view: Interval,
  columns: number,
): Record<State, Float32Array> {
  const make = (): Float32Array => new Float32Array(columns);
  const shares = { working: make(), holding: make(), waiting: make() };
  const place = (ns: number): number =>
    Math.min(Math.max(((ns - view.start) * columns) / lengthOf(view), 0), columns);
  for (const { start, end, state } of stretches) {
    const [from, to, own] = [place(start), place(end), shares[state]];
    for (let column = Math.floor(from); column < to; column++) {
      own[column] = (own[column] ?? 0) + Math.min(to, column + 1) - Math.max(from, column);
    }
  }
  return shares;
}
