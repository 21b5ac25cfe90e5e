import { COMPLEXITIES } from '../harness/protocol.ts';
import type { MeasuredRow } from './results.ts';
import { sum } from './statistics.ts';

/** The curve that best describes how a variant's time grows with `SetComplexityN`. */
export interface ComplexityFit {
  /** The variant's first row, which supplies the name and its time unit. */
  first: MeasuredRow;
  order: string;
  /** Time is about this many nanoseconds times the curve. */
  coefficient: number;
  /** The root mean square of the residuals, as a share of the mean time. */
  error: number;
}

const CURVES: Record<(typeof COMPLEXITIES)[number], (n: number) => number> = {
  '1': () => 1,
  lgN: Math.log2,
  N: (n) => n,
  NlgN: (n) => n * Math.log2(n),
  'N^2': (n) => n ** 2,
  'N^3': (n) => n ** 3,
};

/** Least squares through the origin, as Google Benchmark fits it. */
function leastSquares(
  times: number[],
  curve: number[],
): Pick<ComplexityFit, 'coefficient' | 'error'> {
  const coefficient = sum(times.map((t, i) => t * (curve[i] ?? 0))) / sum(curve.map((g) => g * g));
  const misses = times.map((t, i) => (t - coefficient * (curve[i] ?? 0)) ** 2);
  return {
    coefficient,
    error: Math.sqrt(sum(misses) / times.length) / (sum(times) / times.length),
  };
}

/** A sentence for each variant that asks for a fit and never says what N is. */
export function missingComplexityN(rows: MeasuredRow[]): string[] {
  const asking = rows.filter(({ point }) => point.complexity !== 'none');
  return [...Map.groupBy(asking, ({ point }) => point.variant)]
    .filter(([, family]) => family.every(({ typical }) => typical.complexityN <= 0))
    .map(
      ([variant]) =>
        `${variant} has no complexity fit, because it does not say what N is. ` +
        'Call state.SetComplexityN(state.range(0)) in it.',
    );
}

export function fitComplexities(rows: MeasuredRow[]): ComplexityFit[] {
  const wanted = rows.filter(
    ({ point, typical }) => point.complexity !== 'none' && typical.complexityN > 0,
  );
  const families = Map.groupBy(wanted, ({ point }) => `${point.variant}/${point.threads}`);
  return [...families.values()].flatMap((family): ComplexityFit[] => {
    const [first] = family;
    if (!first || family.length < 2) return [];
    const asked = first.point.complexity;
    const times = family.map(({ time, point }) => time.value * point.threads);
    if (asked === 'f(N)') {
      const curve = family.map(({ typical }) => typical.complexityValue ?? Number.NaN);
      return [{ first, order: asked, ...leastSquares(times, curve) }];
    }
    return COMPLEXITIES.filter((order) => asked === 'auto' || asked === order)
      .map((order) => {
        const curve = family.map(({ typical }) => CURVES[order](typical.complexityN));
        return { first, order, ...leastSquares(times, curve) };
      })
      .filter(({ error }) => Number.isFinite(error))
      .sort((a, b) => a.error - b.error)
      .slice(0, 1);
  });
}
