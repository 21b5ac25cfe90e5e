import { HotloopError } from '../errors.ts';
import { contentHash } from '../hash.ts';
import { LIMITS, MIB } from '../limits.ts';

export const OPTIMISATIONS = ['O0', 'O1', 'O2', 'O3', 'Os'] as const;
export const STANDARDS = ['c++17', 'c++20', 'c++23'] as const;

export interface BuildOptions {
  optimisation: (typeof OPTIMISATIONS)[number];
  standard: (typeof STANDARDS)[number];
  simd: boolean;
}

export const DEFAULT_BUILD: BuildOptions = { optimisation: 'O2', standard: 'c++20', simd: true };

export interface SourceFile {
  /** A relative path with forward slashes. */
  name: string;
  text: string;
}

/** What is built into one program. */
export interface Project {
  files: SourceFile[];
  build: BuildOptions;
}

/** Whether a file is compiled by itself, unlike a header, which is only included. */
export function isTranslationUnit(name: string): boolean {
  return /\.(cpp|cc|cxx|c\+\+|cp|c)$/i.test(name);
}

export function requireBuildable({ files }: Project): void {
  const bytes = files.reduce((sum, file) => sum + new TextEncoder().encode(file.text).length, 0);
  if (bytes > LIMITS.sourceBytes) {
    const limit = `${LIMITS.sourceBytes / MIB} MiB`;
    throw new HotloopError('input', `The source is larger than the limit of ${limit}.`);
  }
  if (!files.some((file) => isTranslationUnit(file.name))) {
    throw new HotloopError('input', 'There is nothing to compile: no file ends in .cpp or .cc.');
  }
}

/** Equal for two projects exactly when the same toolchain would build the same module. */
export function projectKey({ files, build }: Project, toolchainId: string): Promise<string> {
  const sources = files.map(({ name, text }) => [name, text]);
  const { optimisation, standard, simd } = build;
  return contentHash(JSON.stringify([toolchainId, optimisation, standard, simd, sources]));
}
