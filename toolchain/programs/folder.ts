// Picks one program's sources out of a folder, which may also hold tests, tools and other programs.
import { statSync } from 'node:fs';
import { join, posix } from 'node:path';
import { HotloopError } from '../../engine/errors.ts';
import { LIMITS } from '../../engine/limits.ts';
import { isTranslationUnit, translationUnits } from '../../engine/source/project.ts';
import { codeLines } from '../../engine/source/scan.ts';
import { nameFrom, readBytes } from './sources.ts';
import { filesUnder, listSome } from './walk.ts';

const MAIN = /\b(?:int|auto|signed)\s+main\s*\(|\bBENCHMARK_MAIN\b/;
const RUNS_BENCHMARKS = /\b(?:BENCHMARK_MAIN|RunSpecifiedBenchmarks)\b/;
const REGISTERS = /\b(?:BENCHMARK(?!_MAIN)(?:_\w+)?|RegisterBenchmark)\s*\(/;
const LIBRARY_FOLDER = /^(src|source|lib)\//;
const MOST_SOURCES_SEEN = 10 * LIMITS.sourceFiles;

interface Unit {
  name: string;
  /** Without comments and literals. */
  code: string;
}

export interface FolderProgram {
  /** The paths of the files to compile, with the one that holds `main` first. */
  sources: string[];
  /** Says which source files were left out, if any were. */
  note?: string;
}

function readUnits(folder: string): Unit[] {
  const files = filesUnder(folder)
    .filter(isTranslationUnit)
    .slice(0, MOST_SOURCES_SEEN)
    .map((path) => {
      // A file past the limit is refused later, if it turns out to be part of the program.
      const isHuge = statSync(path).size > 2 * LIMITS.sourceBytes;
      const text = isHuge ? '' : new TextDecoder().decode(readBytes(path)).replaceAll('\0', '');
      return { name: nameFrom(folder, path), text };
    });
  const compiled = new Set(translationUnits({ files }));
  return files
    .filter(({ name }) => compiled.has(name))
    .map(({ name, text }) => ({ name, code: codeLines(text).join('\n') }));
}

const namesOf = (units: Unit[]): string[] => units.map(({ name }) => name);

/** The unit with the program's `main`, or, where the harness supplies that, its first benchmark. */
function entryOf(folder: string, units: Unit[]): Unit {
  const starters = units.filter(({ code }) => MAIN.test(code) || REGISTERS.test(code));
  const near = starters.filter(({ name }) => !name.includes('/') || LIBRARY_FOLDER.test(name));
  const candidates = near.length > 0 ? near : starters;
  const mains = candidates.filter(({ code }) => MAIN.test(code));
  const mainless = candidates.filter((unit) => !mains.includes(unit));
  const best = [
    mains.filter(({ code }) => RUNS_BENCHMARKS.test(code)),
    [...Map.groupBy(mainless, ({ name }) => posix.dirname(name)).values()].flatMap((group) =>
      group.slice(0, 1),
    ),
    mains.filter(({ name }) => /(^|\/)main\.[^./]+$/.test(name)),
    mains,
  ].find((group) => group.length > 0);
  if (best?.length === 1 && best[0]) return best[0];
  if (!best) {
    const lack = units.length > 0 ? 'no main() and no benchmark' : 'no C++ source file';
    throw new HotloopError('input', `The folder ${folder} has ${lack}.`);
  }
  const problem = `The folder ${folder} holds several programs: ${listSome(namesOf(best), 30)}.`;
  throw new HotloopError('input', `${problem} Name the files of the one that you mean.`);
}

export function folderProgram(folder: string): FolderProgram {
  const units = readUnits(folder);
  const entry = entryOf(folder, units);
  const isNear = ({ name }: Unit): boolean =>
    ['.', posix.dirname(entry.name)].includes(posix.dirname(name)) || LIBRARY_FOLDER.test(name);
  const others = units.filter((unit) => unit !== entry);
  const mains = others.filter(({ code }) => MAIN.test(code));
  const support = others.filter((unit) => !mains.includes(unit) && isNear(unit));
  const far = others.filter((unit) => !mains.includes(unit) && !isNear(unit));

  const names = namesOf([entry, ...support]);
  const leftOut = [
    mains.length > 0 && `${listSome(namesOf(mains))} (another main)`,
    far.length > 0 && `${listSome(namesOf(far))} (in another folder)`,
  ].filter(Boolean);
  return {
    sources: names.map((name) => join(folder, name)),
    note:
      leftOut.length > 0
        ? `Building ${listSome(names)}. Left out: ${leftOut.join('; ')}.`
        : undefined,
  };
}
