import { expect, test } from 'vitest';
import { tableText } from '../../engine/report/terminal.ts';

const columns = ['Name', 'Count', 'Gain'].map((title, i) => ({ title, numeric: i > 0 }));

test('columns line up by the width that a name takes on the screen', () => {
  const rows = [
    ['排序', '1', '2x'],
    ['cafe\u0301', '10', '3x'],
  ];
  expect(tableText({ columns, rows }).split('\n')).toEqual([
    'Name  Count  Gain',
    '排序      1    2x',
    'cafe\u0301     10    3x',
  ]);
});

test('a row with a figure of zero has no bar, and keeps its columns', () => {
  const rows = [
    ['a', '8', '1x'],
    ['b', '0', '9x'],
  ];
  const lines = tableText({ columns, rows, sizes: [8, 0] }).split('\n');
  expect(lines.map((line) => line.includes('█'))).toEqual([false, true, false]);
  expect(new Set(lines.map((line) => line.length)).size).toBe(1);
});
