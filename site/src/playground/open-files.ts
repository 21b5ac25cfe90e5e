import { HotloopError } from '../../../engine/errors.ts';
import { decodeSource } from '../../../engine/source/decode.ts';
import {
  isTranslationUnit,
  requireValidFiles,
  requireWithinLimits,
  type SourceFile,
} from '../../../engine/source/project.ts';

const HEADER = /\.(h|hh|hpp|hxx|h\+\+|inc|inl|ipp|tpp)$/i;

export function requireSourceName(name: string): void {
  if (isTranslationUnit(name) || HEADER.test(name)) return;
  const kinds = 'Sources end in .cpp, .cc, .cxx or .C, and headers in .h or .hpp.';
  throw new HotloopError('input', `“${name}” is not a C++ file. ${kinds}`);
}

/** Reads the files that were picked or dropped, sources before headers. */
export async function readFiles(picked: File[]): Promise<SourceFile[]> {
  for (const { name } of picked) requireSourceName(name);
  // In UTF-16, a file is twice the size that it will be once it has been read.
  requireWithinLimits(picked.length, picked.reduce((sum, { size }) => sum + size, 0) / 2);
  const files = await Promise.all(
    picked.map(async (file) => ({
      name: file.name,
      text: decodeSource(file.name, new Uint8Array(await file.arrayBuffer())),
    })),
  );
  requireValidFiles(files);
  return files.sort((a, b) => Number(HEADER.test(a.name)) - Number(HEADER.test(b.name)));
}
