// An instrumented run is slow, so it takes one size of a sweep, and one count of threads.

import type { Point } from '../harness/protocol.ts';
import type { Manifest, Selector } from '../manifest/lab.ts';
import { sameArguments } from '../measure/compare.ts';

export type Setting = Pick<Point, 'args' | 'threads'>;

export const MAX_POINTS = 12;

export function sameSetting(a: Setting, b: Setting): boolean {
  return a.threads === b.threads && sameArguments(a, b);
}

export function settingsOf(points: Setting[]): Setting[] {
  const all = points.map(({ args, threads }) => ({ args, threads }));
  return [...new Map(all.map((one) => [JSON.stringify(one), one])).values()];
}

export function pointsAt(points: Point[], setting: Setting): Point[] {
  return points.filter((point) => sameSetting(point, setting)).slice(0, MAX_POINTS);
}

/** The last point of a sweep, on the fewest threads that can share anything. */
function mostInformative(points: Point[]): Point | undefined {
  const several = points.map(({ threads }) => threads).filter((threads) => threads > 1);
  const threads = several.length > 0 ? Math.min(...several) : 1;
  return points.findLast((point) => point.threads === threads);
}

/** One point of each variant, at the arguments of the lab's first claim if it has one. */
export function defaultPoints(points: Point[], manifest?: Pick<Manifest, 'claims'>): Point[] {
  const selected = (selector: Selector | undefined): Point | undefined =>
    selector &&
    points.find((one) => one.variant === selector.variant && sameSetting(one, selector));
  const [claim] = manifest?.claims ?? [];
  const [claimed, baseline] = [selected(claim?.variant), selected(claim?.baseline)];
  const lead = [baseline, claimed].find((one) => one && one.threads > 1) ?? baseline ?? claimed;

  const variants = [...Map.groupBy(points, ({ variant }) => variant).values()];
  const chosen = variants.map((own) => {
    const alike = lead ? own.filter((point) => sameArguments(point, lead)) : [];
    const exact = alike.find(({ threads }) => threads > 1 && threads === lead?.threads);
    return exact ?? mostInformative(alike) ?? mostInformative(own);
  });
  // A claim across a sweep is explained by both of its ends, and so is a lone variant.
  if (baseline && claimed && !sameArguments(baseline, claimed)) {
    chosen.push(baseline, claimed);
  } else if (variants.length === 1) {
    const [only] = chosen;
    const others = points.filter((point) => point !== only);
    chosen.push(others.find(({ threads }) => threads === only?.threads) ?? others[0]);
  }
  return points.filter((point) => chosen.includes(point)).slice(0, MAX_POINTS);
}
