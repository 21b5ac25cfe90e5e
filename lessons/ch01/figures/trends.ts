// The processor history in cpu-trends.csv, whose first lines give its source and licence.
import csv from './cpu-trends.csv?raw';

export interface Reading {
  year: number;
  value: number;
}

export function readingsOf(series: string): Reading[] {
  return csv
    .split('\n')
    .map((line) => line.split(','))
    .filter(([name]) => name === series)
    .map(([, year, value]) => ({ year: Number(year), value: Number(value) }));
}

export interface Trend {
  /** The value on the fitted line in any year. */
  at(year: number): number;
  percentAYear: number;
}

/** Steady growth, fitted by least squares to the logarithms of the values. */
export function fitTrend(readings: Reading[]): Trend {
  const mean = (of: (one: Reading) => number): number =>
    readings.reduce((sum, one) => sum + of(one), 0) / readings.length;
  const middle = mean(({ year }) => year);
  const level = mean(({ value }) => Math.log(value));
  const slope =
    mean(({ year, value }) => (year - middle) * (Math.log(value) - level)) /
    mean(({ year }) => (year - middle) ** 2);
  return {
    at: (year) => Math.exp(level + slope * (year - middle)),
    percentAYear: 100 * Math.expm1(slope),
  };
}
