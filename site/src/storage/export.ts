import * as z from 'zod/mini';
import { saveFile } from '../dom.ts';
import { savedProjects } from './projects.ts';
import { StoredRecord } from './records.ts';
import { exportText, type Records, schemaFor } from './transfer.ts';

/** All of the learner's work and progress that this browser holds. */
export function storedRecords(): Records {
  const entries = StoredRecord.namesUnder('').flatMap((name): [string, unknown][] => {
    const value = new StoredRecord(name, schemaFor(name) ?? z.never()).read();
    return value === undefined ? [] : [[name, value]];
  });
  return new Map(entries);
}

export function exportToFile(): void {
  const now = new Date();
  const file = new Blob([exportText(storedRecords(), now)], { type: 'application/json' });
  saveFile(`hotloop-progress-${now.toISOString().slice(0, 10)}.json`, file);
  const names = savedProjects().flatMap(({ dataNames = [] }) => dataNames);
  if (names.length === 0) return;
  alert(
    `The export does not hold the playground’s data files. Keep them too: ${names.join(', ')}.`,
  );
}
