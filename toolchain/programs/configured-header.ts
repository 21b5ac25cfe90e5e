// Stands in for CMake's configure_file, which makes a header such as config.h from config.h.in.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { isFile } from './walk.ts';

const SET =
  /^[ \t]*(?:set[ \t]*\(|cmake_path[ \t]*\(SET)\s*(\w+)\s+(?:"([^"]*)"|([^\s")]+))\s*\)/gim;
const VARIABLE = /\$\{(\w+)\}|@(\w+)@/g;
/** The program runs in its folder, so paths from there work on both targets. */
const FOLDERS = ['CMAKE_CURRENT_SOURCE_DIR', 'CMAKE_SOURCE_DIR', 'PROJECT_SOURCE_DIR'];

function substitute(text: string, values: Map<string, string | undefined>): string | undefined {
  const names = [...text.matchAll(VARIABLE)].map(([, braced, between]) => braced ?? between ?? '');
  if (names.some((name) => values.get(name) === undefined)) return undefined;
  return text.replace(VARIABLE, (_, braced, between) => values.get(braced ?? between) ?? '');
}

/**
 * The header's text, if CMakeLists.txt sets each variable of its template once, to plain text.
 * Anything more would need CMake itself, and the header then stays missing.
 */
export function configuredHeader(header: string, folders: string[]): string | undefined {
  const folder = folders.find(
    (one) => isFile(join(one, `${header}.in`)) && isFile(join(one, 'CMakeLists.txt')),
  );
  if (folder === undefined) return undefined;
  const values = new Map<string, string | undefined>(FOLDERS.map((name) => [name, '.']));
  const lists = readFileSync(join(folder, 'CMakeLists.txt'), 'utf8');
  for (const [, name = '', quoted, bare = ''] of lists.matchAll(SET)) {
    values.set(name, values.has(name) ? undefined : substitute(quoted ?? bare, values));
  }
  const template = readFileSync(join(folder, `${header}.in`), 'utf8');
  return /#\s*cmakedefine/.test(template) ? undefined : substitute(template, values);
}
