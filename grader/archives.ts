// Lists the files of a folder or a zip of submissions. Each file is read only when it is wanted,
// and nothing is unpacked to disk.
import { globSync, readFileSync, statSync } from 'node:fs';
import { join, relative } from 'node:path';
import { HotloopError, messageOf } from '../engine/errors.ts';
import type { Upload } from '../engine/grade/uploads.ts';
import { LIMITS, MIB } from '../engine/limits.ts';
import { requireWithinLimits } from '../engine/source/project.ts';
import { listZip, unzip } from './unzip.ts';

export const isZip = (path: string): boolean => /\.zip$/i.test(path);

const INNER_ZIP_BYTES = 64 * MIB;
const MAX_FILES = 100 * LIMITS.submissions;

/**
 * A source's size is halved before the check, since a UTF-16 file shrinks that much when decoded.
 */
function requireSmall(path: string, bytes: number): void {
  if (!isZip(path)) requireWithinLimits(1, bytes / 2);
  else if (bytes > INNER_ZIP_BYTES)
    throw new HotloopError('input', `${path} is too large to open.`);
}

/**
 * Many zip programs write names in UTF-8 without saying so, and the names then arrive as Latin-1.
 */
function normaliseName(name: string): string {
  const repaired = Buffer.from(name, 'latin1').toString('utf8');
  const isRepaired = !/[^\0-\xff]/.test(name) && !repaired.includes('\uFFFD');
  return (isRepaired ? repaired : name)
    .replaceAll('\\', '/')
    .replace(/^(\.{0,2}\/)+/, '')
    .normalize();
}

function entriesOf(zip: Uint8Array): Upload[] {
  return listZip(zip)
    .filter(({ name }) => !/[/\\]$/.test(name))
    .map(({ name, index }) => ({
      path: normaliseName(name),
      read() {
        const files = unzip(zip, {
          isWanted: (entry) => entry.index === index,
          checkLimits: ({ bytes }) => requireSmall(name, bytes),
        });
        return files.get(name) ?? new Uint8Array();
      },
    }));
}

/**
 * Adds the files inside each learner's own zip. A zip that cannot be opened is kept as a plain
 * file, so that the learner still gets a row in the results.
 */
function withInnerZips(uploads: Upload[]): Upload[] {
  return uploads.flatMap((upload) => {
    if (!isZip(upload.path)) return [upload];
    try {
      // The zip is reopened for each read, so that a class's zips are never all in memory at once.
      const inner = entriesOf(upload.read()).map(({ path }, index) => ({
        path: `${upload.path}/${path}`,
        read: () => entriesOf(upload.read())[index]?.read() ?? new Uint8Array(),
      }));
      return [upload, ...inner];
    } catch {
      return [upload];
    }
  });
}

function zipUploads(path: string): Upload[] {
  if (statSync(path).size > LIMITS.zipBytes) {
    throw new HotloopError(
      'input',
      `${path} is larger than the limit of ${LIMITS.zipBytes / MIB} MiB.`,
    );
  }
  try {
    return entriesOf(readFileSync(path));
  } catch (error) {
    throw new HotloopError('input', `${path} cannot be read as a zip: ${messageOf(error)}`);
  }
}

/** Symbolic links are left out, since one could point at the reference solution. */
function folderUploads(folder: string): Upload[] {
  return globSync('**', { cwd: folder, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name))
    .map((path) => ({
      path: relative(folder, path).replaceAll('\\', '/').normalize(),
      read() {
        requireSmall(path, statSync(path).size);
        return readFileSync(path);
      },
    }));
}

export function uploadsIn(path: string): Upload[] {
  const uploads = statSync(path).isDirectory() ? folderUploads(path) : zipUploads(path);
  if (uploads.length > MAX_FILES) throw new HotloopError('input', `${path} holds too many files.`);
  return withInnerZips(uploads);
}
