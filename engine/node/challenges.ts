import { existsSync, globSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { requireWithinLimits, type SourceFile } from '../compile/project.ts';
import { HotloopError } from '../errors.ts';
import { type Challenge, challengeSchema } from '../grade/challenge.ts';
import { decodeSource } from '../source/decode.ts';
import { readJson } from './json-file.ts';

export const MANIFEST = 'challenge.json';

/** Reads a challenge from anywhere. `shownAs` is what errors call its folder. */
export function readChallenge(folder: string, id: string, shownAs = folder): Challenge {
  const path = (name: string): string => join(folder, name);
  const read = (name: string): string => {
    const file = join(shownAs, name);
    if (!existsSync(path(name))) {
      const advice = '`hotloop new` writes a folder with every file that a challenge needs.';
      throw new HotloopError('input', `${file} is missing. ${advice}`, { file });
    }
    requireWithinLimits(1, statSync(path(name)).size / 2);
    return decodeSource(file, readFileSync(path(name)));
  };
  const all = (pattern: string): SourceFile[] =>
    globSync(pattern, { cwd: folder })
      .map((name) => ({ name: name.replaceAll('\\', '/'), text: read(name) }))
      .sort((a, b) => a.name.localeCompare(b.name));

  read('task.h');
  return {
    id,
    manifest: readJson(path(MANIFEST), join(shownAs, MANIFEST), challengeSchema),
    headers: all('*.h'),
    driver: read('driver.cpp'),
    starter: read('starter.cpp'),
    tests: read('tests.cpp'),
    workload: read('workload.cpp'),
    hidden: read('hidden.cpp'),
    reference: read('reference.cpp'),
    statement: read('statement.md'),
    walkthrough: read('walkthrough.md'),
    hints: read('hints.md')
      .split(/^---+\s*$/m)
      .map((hint) => hint.trim())
      .filter(Boolean),
    wrong: all('wrong/*.cpp'),
    right: all('right/*.cpp'),
  };
}
