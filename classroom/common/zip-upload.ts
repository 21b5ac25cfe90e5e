// The classroom's rules for an uploaded zip, which is a private challenge or an Excel workbook.
import { MIB } from '../../engine/limits.ts';
import { unzip } from '../../grader/unzip.ts';
import { CLASSROOM_LIMITS } from './limits.ts';
import { RequestError } from './request-error.ts';

export const isZip = (bytes: Uint8Array): boolean =>
  bytes[0] === 0x50 && bytes[1] === 0x4b && (bytes[2] ?? 9) < 9;

function requireSafePath(path: string): void {
  if (/^[/\\]|^\w:|(^|[/\\])\.\.([/\\]|$)/.test(path) || path.length > 300) {
    throw new RequestError(
      `The zip has a path that is too long or leaves it: ${path.slice(0, 80)}`,
    );
  }
}

function checkLimits({ files, bytes }: { files: number; bytes: number }): void {
  const { zipFiles, unzippedBytes } = CLASSROOM_LIMITS;
  if (files <= zipFiles && bytes <= unzippedBytes) return;
  const limits = `${zipFiles} files and ${unzippedBytes / MIB} MiB`;
  throw new RequestError(`Unzipped, it is past the limits of ${limits}.`, 413);
}

export function unzipUpload(
  zip: Uint8Array,
  isWanted: (path: string) => boolean,
): Map<string, Uint8Array> {
  try {
    return unzip(zip, {
      isWanted(name) {
        requireSafePath(name);
        return isWanted(name);
      },
      checkLimits,
    });
  } catch (error) {
    if (error instanceof RequestError) throw error;
    throw new RequestError('The file cannot be read as a zip.');
  }
}
