import { HotloopError } from '../errors.ts';
import { contentHash } from '../hash.ts';
import { LIMITS, MIB } from '../limits.ts';
import { requireAllowedFlags } from './flags.ts';
import {
  dataBytes,
  type ProgramInputs,
  requireValidArguments,
  requireWithinDataLimits,
} from './inputs.ts';
import { angledIncludes, quotedIncludes } from './scan.ts';

export const OPTIMISATIONS = ['O0', 'O1', 'O2', 'O3', 'Os'] as const;
export const STANDARDS = ['c++17', 'c++20', 'c++23'] as const;

export interface BuildOptions {
  optimisation: (typeof OPTIMISATIONS)[number];
  standard: (typeof STANDARDS)[number];
  simd: boolean;
  /** More compiler flags, from the allow-list in flags.ts. It is absent rather than empty. */
  flags?: string[];
}

export const DEFAULT_BUILD: BuildOptions = { optimisation: 'O2', standard: 'c++20', simd: true };

export interface SourceFile {
  /** A relative path with forward slashes. */
  name: string;
  text: string;
}

/** The files and options from which one program is built, and what it is run with. */
export interface Project extends ProgramInputs {
  files: SourceFile[];
  build: BuildOptions;
}

/** Normalises a path that a compiler printed, such as `./lib/../a.h`, to the project's `a.h`. */
export function projectPath(path: string): string {
  const parts: string[] = [];
  for (const part of path.split('/')) {
    if (part === '..') parts.pop();
    else if (part !== '' && part !== '.') parts.push(part);
  }
  return parts.join('/');
}

/** Whether a file is compiled by itself, unlike a header, which is only included. */
export function isTranslationUnit(name: string): boolean {
  return /\.(cpp|cc|cxx|c\+\+|cp|c)$/i.test(name);
}

/** Whether a file is C++, to be compiled or included, and not data. */
export function isSourceName(name: string): boolean {
  return isTranslationUnit(name) || /\.(h|hh|hpp|hxx|h\+\+|inc|inl|ipp|tpp)$/i.test(name);
}

/** The folders, such as `include`, that the project's files expect to be searched for headers. */
export function includeFolders({ files }: Project): string[] {
  const names = files.map(({ name }) => name);
  const foldersWith = (header: string): string[] =>
    names
      .filter((name) => !names.includes(header) && name.endsWith(`/${header}`))
      .map((name) => name.slice(0, -header.length - 1));
  const folders = files.flatMap(({ name, text }) => [
    ...quotedIncludes(text)
      .filter((header) => !names.includes(projectPath(`${name}/../${header}`)))
      .flatMap((header) => foldersWith(header).slice(0, 1)),
    // A project's own util/time.h must not hide the system's <time.h>.
    ...angledIncludes(text).flatMap((header) =>
      foldersWith(header).filter((folder) => !/^\w+\.h$/.test(header) || /\binclude$/.test(folder)),
    ),
  ]);
  return [...new Set(folders)];
}

/** The -I flags for a compiler that runs in the project's folder. */
export function includeFlags(project: Project): string[] {
  return ['-I.', ...includeFolders(project).map((folder) => `-I./${folder}`)];
}

/** The files to compile. A source file that another includes is compiled as part of that one. */
export function translationUnits({ files }: Pick<Project, 'files'>): string[] {
  const included = new Set(
    files.flatMap(({ name, text }) =>
      quotedIncludes(text)
        .map((header) => projectPath(`${name}/../${header}`))
        .filter((path) => path !== name),
    ),
  );
  return files
    .map(({ name }) => name)
    .filter((name) => isTranslationUnit(name) && !included.has(name));
}

/** Refuses files that are too many or too large, before anyone reads them. */
export function requireWithinLimits(count: number, bytes: number): void {
  if (count > LIMITS.sourceFiles) {
    throw new HotloopError(
      'input',
      `There are more files than the limit of ${LIMITS.sourceFiles}.`,
    );
  }
  if (bytes > LIMITS.sourceBytes) {
    const limit = `${LIMITS.sourceBytes / MIB} MiB`;
    throw new HotloopError('input', `The source is larger than the limit of ${limit}.`);
  }
}

/** Refuses a set of files that could not be laid out in a folder, or is past the limits. */
export function requireValidFiles(files: SourceFile[]): void {
  const bytes = files.reduce((sum, file) => sum + new TextEncoder().encode(file.text).length, 0);
  requireWithinLimits(files.length, bytes);
  requireValidNames(files);
}

/** Refuses arguments and data files that are past the limits, or could not be laid out in a folder. */
export function requireValidInputs({ args, data = [] }: ProgramInputs): void {
  requireValidArguments(args);
  requireWithinDataLimits(data.length, dataBytes(data));
  requireValidNames(data);
}

function requireValidNames(files: { name: string }[]): void {
  for (const [index, { name }] of files.entries()) {
    const refuse = (why: string): never => {
      throw new HotloopError('input', `“${name.slice(0, 80)}” cannot be a file's name: ${why}.`);
    };
    if (name.length > 200) refuse('it is too long');
    if (/[\p{Cc}\\"]/u.test(name)) refuse('it has a backslash, a quote or a control character');
    if (name.split('/').some((part) => /^\.{0,2}$/.test(part))) refuse('it is not a relative path');
    if (/^(sysroot|out)(\/|$)/.test(name)) refuse('the compiler uses that folder');
    const clashes = ({ name: other }: { name: string }, i: number): boolean =>
      i !== index && (other === name || other.startsWith(`${name}/`));
    if (files.some(clashes)) refuse('it is taken');
  }
}

export function requireBuildable(project: Project): void {
  requireValidFiles(project.files);
  requireAllowedFlags(project.build);
  if (translationUnits(project).length === 0) {
    throw new HotloopError('input', 'There is nothing to compile: no file ends in .cpp or .cc.');
  }
}

/**
 * A hash that is equal for two projects exactly when this toolchain would build the same module.
 */
export function projectKey({ files, build }: Project, toolchainId: string): Promise<string> {
  const sources = files.map(({ name, text }) => [name, text]);
  const { optimisation, standard, simd, flags = [] } = build;
  return contentHash(
    JSON.stringify([toolchainId, optimisation, standard, simd, sources, ...flags]),
  );
}
