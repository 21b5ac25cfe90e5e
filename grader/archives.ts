// Lists the files of a folder or a zip of submissions. Each file is read only when it is wanted,
// nothing is unpacked to disk, and no file is inflated past the size that it declares.
import { isUtf8 } from 'node:buffer';
import { readdirSync, statSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { buffer } from 'node:stream/consumers';
import { type Entry, fromBufferPromise, getFileNameLowLevel } from 'yauzl';
import { HotloopError, messageOf } from '../engine/errors.ts';
import { isJunk, type Upload } from '../engine/grade/uploads.ts';
import { LIMITS, MIB } from '../engine/limits.ts';
import { anyName, type NameDecoder } from './file-names.ts';

export const isZip = (path: string): boolean => /\.zip$/i.test(path);

const MAX_FILES = 100 * LIMITS.submissions;
/** A learner's own zip that is past either limit stays closed. */
const LEARNER_ZIP = { bytes: 64 * MIB, files: 20_000 };
/** The limit on all of the learners' zips together. */
const LEARNER_ZIPS_BYTES = 4 * LIMITS.zipBytes;

/** Bit 11 of an entry's flags says that its name is in UTF-8 (APPNOTE, appendix D). */
const UTF8_FLAG = 1 << 11;

export const fileUpload = (path: string, location: string | Buffer = path): Upload => ({
  path,
  bytes: statSync(location).size,
  read: () => readFile(location),
});

function nameOf(
  { generalPurposeBitFlag, fileNameRaw, extraFields }: Entry,
  decode: NameDecoder,
): string {
  const asUtf8 = getFileNameLowLevel(UTF8_FLAG, fileNameRaw, extraFields, true);
  // The two differ only if the entry has a valid Unicode path extra field (APPNOTE, 4.6.9).
  const hasUnicodePath = asUtf8 !== fileNameRaw.toString();
  const isFlagged = (generalPurposeBitFlag & UTF8_FLAG) !== 0 && isUtf8(fileNameRaw);
  // Backslashes are replaced last, since in GBK or Shift JIS that byte may be half of a character.
  return (hasUnicodePath || isFlagged ? asUtf8 : decode(fileNameRaw))
    .replaceAll('\\', '/')
    .replace(/^(\.{0,2}\/)+/, '');
}

function requireFewFiles(path: string, count: number, limit = MAX_FILES): void {
  if (count > limit)
    throw new HotloopError('input', `${path} holds more than the limit of ${limit} files.`);
}

export async function zipUploads(
  { path, bytes, read }: Upload,
  decode: NameDecoder,
  limits = { bytes: LIMITS.zipBytes, files: MAX_FILES },
): Promise<Upload[]> {
  if (bytes > limits.bytes)
    throw new HotloopError(
      'input',
      `${path} is larger than the limit of ${limits.bytes / MIB} MiB.`,
    );
  const unreadable = (error: unknown): never => {
    if (error instanceof HotloopError) throw error;
    throw new HotloopError('input', `${path} cannot be read as a zip: ${messageOf(error)}`);
  };
  try {
    const content = await read();
    const zip = await fromBufferPromise(
      Buffer.from(content.buffer, content.byteOffset, content.length),
      { decodeStrings: false },
    );
    requireFewFiles(path, zip.entryCount, limits.files);
    return await Array.fromAsync(zip.eachEntry(), (entry) => ({
      path: nameOf(entry, decode),
      bytes: entry.uncompressedSize,
      read: () => zip.openReadStreamPromise(entry).then(buffer).catch(unreadable),
    }));
  } catch (error) {
    return unreadable(error);
  }
}

/** Symbolic links are left out, since one could point at the reference solution. */
export function folderUploads(folder: string, decode: NameDecoder): Upload[] {
  const uploads: Upload[] = [];
  const walk = (location: Buffer, prefix: string): void => {
    for (const entry of readdirSync(location, { withFileTypes: true, encoding: 'buffer' })) {
      const own = Buffer.concat([location, Buffer.from('/'), entry.name]);
      const path = prefix + (isUtf8(entry.name) ? entry.name.toString() : decode(entry.name));
      if (entry.isFile()) uploads.push(fileUpload(path, own));
      else if (entry.isDirectory() && !isJunk(path)) {
        uploads.push(fileUpload(`${path}/`, own));
        walk(own, `${path}/`);
      }
      requireFewFiles(folder, uploads.length);
    }
  };
  walk(Buffer.from(folder), '');
  return uploads;
}

/**
 * Adds the files inside each learner's own zip. A zip that cannot be opened is kept as a plain
 * file, so that the learner still gets a row in the results.
 */
export async function withInnerZips(uploads: Upload[]): Promise<Upload[]> {
  const zips = uploads.filter(({ path, bytes }) => isZip(path) && bytes <= LEARNER_ZIP.bytes);
  if (zips.reduce((sum, { bytes }) => sum + bytes, 0) > LEARNER_ZIPS_BYTES) {
    const limit = `${LEARNER_ZIPS_BYTES / MIB} MiB`;
    throw new HotloopError('input', `The learners' zips are past the limit of ${limit} in all.`);
  }
  const all = [...uploads];
  for (const zip of zips) {
    const open = (): Promise<Upload[]> => zipUploads(zip, anyName, LEARNER_ZIP);
    for (const [index, { path, bytes }] of (await open().catch(() => [])).entries()) {
      // The zip is reopened for each read, so that a class's zips are never all in memory at once.
      const read = async (): Promise<Uint8Array> =>
        (await open())[index]?.read() ?? new Uint8Array();
      all.push({ path: `${zip.path}/${path}`, bytes, read });
    }
    requireFewFiles('The upload', all.length);
  }
  return all;
}
