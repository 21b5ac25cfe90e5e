import { diffArrays } from 'diff';
import type { CodeLine } from './inspection.ts';

export interface DiffLine extends CodeLine {
  change: 'same' | 'removed' | 'added';
}

/** Longer listings that have little in common would take seconds to compare. */
const MAX_EDITS = 2000;

/** Removes the numbers of values and labels, which differ between builds of the same code. */
function normalised({ text }: CodeLine): string {
  return text
    .trim()
    .replace(/%[\w.]+|label\d+|\.L\w+|^[\w.]+:$/g, '%')
    .replace(/^(local\.\w+|br|br_if) \d+/, '$1');
}

export function diffCode(before: CodeLine[], after: CodeLine[]): DiffLine[] {
  const changes = diffArrays(before.map(normalised), after.map(normalised), {
    maxEditLength: MAX_EDITS,
  }) ?? [
    { count: before.length, removed: true, added: false },
    { count: after.length, removed: false, added: true },
  ];
  const [left, right] = [[...before], [...after]];
  return changes.flatMap(({ count, added, removed }): DiffLine[] => {
    const gone = added ? [] : left.splice(0, count);
    const come = removed ? [] : right.splice(0, count);
    if (added) return come.map((line) => ({ ...line, change: 'added' }));
    return gone.map((line) => ({ ...line, change: removed ? 'removed' : 'same' }));
  });
}
