// Reads zips from strangers. Everything stays in memory, so a name in a zip is never used as a path,
// and no file is inflated past the size that it declares, so the declared sizes can be trusted.
import { unzipSync } from 'fflate';

export interface UnzipOptions {
  isWanted(name: string): boolean;
  /** Throws if the wanted files are too many or too large. It is called before each is inflated. */
  checkLimits(total: { files: number; bytes: number }): void;
}

/** Inflates the wanted files, and returns them by name. Throws if the zip is damaged. */
export function unzip(
  zip: Uint8Array,
  { isWanted, checkLimits }: UnzipOptions,
): Map<string, Uint8Array> {
  const total = { files: 0, bytes: 0 };
  const files = unzipSync(zip, {
    filter({ name, size, originalSize }) {
      if (!isWanted(name)) return false;
      total.files += 1;
      // A file that is not compressed takes `size` bytes, whatever it declares as its original size.
      total.bytes += Math.max(size, originalSize);
      checkLimits(total);
      return true;
    },
  });
  return new Map(Object.entries(files));
}
