import { expect, test } from 'vitest';
import { ticksThatFit } from '../../site/src/chart/ticks.ts';

const axis = (values, log = false) => ({
  title: '',
  log,
  ticks: values.map((value) => ({ value, label: String(value) })),
});

test('labels that would run together are left out', () => {
  const loads = axis([50, 80, 90, 100, 110, 120, 150, 200, 300]);
  expect(ticksThatFit(loads, 350)).toEqual([50, 80, 100, 120, 150, 200, 300]);
  expect(ticksThatFit(loads, 1000)).toHaveLength(9);
});

test('a logarithmic axis has room for small values, and one tick is kept', () => {
  expect(ticksThatFit(axis([1, 2, 4, 1024], true), 350)).toEqual([1, 2, 4, 1024]);
  expect(ticksThatFit(axis([7]), 350)).toEqual([7]);
});
