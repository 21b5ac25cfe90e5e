// The Export and Import buttons of /challenges/.
import * as z from 'zod/mini';
import { HotloopError, messageOf } from '../../../engine/errors.ts';
import { LIMITS, MIB } from '../../../engine/limits.ts';
import { decodeSource } from '../../../engine/source/decode.ts';
import { find } from '../dom.ts';
import { exportToFile, storedRecords } from '../storage/export.ts';
import { StoredRecord } from '../storage/records.ts';
import { merged, readExport, schemaFor } from '../storage/transfer.ts';

const root = find(document, '.transfer');
const status = find(root, '[role="status"]');
const picker = find<HTMLInputElement>(root, 'input');

async function importFile(file: File): Promise<string> {
  if (file.size > LIMITS.resultsBytes) {
    throw new HotloopError(
      'input',
      `${file.name} is larger than the limit of ${LIMITS.resultsBytes / MIB} MiB.`,
    );
  }
  const incoming = readExport(
    file.name,
    decodeSource(file.name, new Uint8Array(await file.arrayBuffer())),
  );
  const changes = merged(storedRecords(), incoming, Date.now());
  const written = [...changes].map(([name, value]) =>
    new StoredRecord(name, schemaFor(name) ?? z.unknown()).write(value),
  );
  dispatchEvent(new StorageEvent('storage'));
  if (written.includes(false)) {
    return 'This browser’s storage is full or blocked, so not all of it was imported. Keep the file.';
  }
  if (changes.size === 0) return 'This browser already has everything that is in that file.';
  return 'Imported. Where you had different code here, yours has stayed, and the file’s is in that challenge’s history or in the playground.';
}

find(root, '[data-action="export"]').onclick = exportToFile;
find(root, '[data-action="import"]').onclick = () => picker.click();
picker.onchange = async () => {
  const [file] = picker.files ?? [];
  picker.value = '';
  if (file) status.textContent = await importFile(file).catch(messageOf);
};
