// The programs of tests/programs/explain, and what their comments say of them.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Explanation } from '../../engine/explain/explanation.ts';
import { ROOT } from '../../engine/node/paths.ts';
import { DEFAULT_BUILD, type Project } from '../../engine/source/project.ts';

export const CASE_FILES = ['racy.cpp', 'race-free.cpp'];

export function casesProject(file: string): Project {
  const files = [file, 'cases.h'].map((name) => ({
    name,
    text: readFileSync(join(ROOT, 'tests', 'programs', 'explain', name), 'utf8'),
  }));
  return { files, build: DEFAULT_BUILD };
}

/** For each case, the lines that are marked as racing. */
export function markedLines({ files }: Project): Record<string, number[]> {
  const marked: Record<string, number[]> = {};
  let current: number[] = [];
  for (const [index, line] of (files[0]?.text.split('\n') ?? []).entries()) {
    const name = line.match(/(?<=^CASE\()\w+|(?<=^void )\w+(?=\(benchmark::State)/)?.[0];
    if (name) {
      current = [];
      marked[name] = current;
    }
    if (line.endsWith('// races')) current.push(index + 1);
  }
  return marked;
}

/** For each case that ran, the lines that were accused. An access with no line counts as line 0. */
export function accusedLines({ variants, races }: Explanation): Record<string, number[]> {
  const entries = variants.map(({ name, variant }) => {
    const own = races.filter((race) => race.variant === name);
    const lines = own.flatMap(({ accesses }) => accesses.map(({ line }) => line ?? 0));
    return [variant, [...new Set(lines)].sort((a, b) => a - b)];
  });
  return Object.fromEntries(entries);
}
