// The user's choice of compiler and flags for a native build.
import { resolve } from 'node:path';
import { splitWords } from '../../engine/source/words.ts';

export interface CompilerOptions {
  compiler?: string;
  flags?: string;
}

const NAMES_A_PATH = /^(-I|-L|-isystem|-iquote|-include)(.*)$/;

/** The compiler runs in a folder of its own, so paths are made absolute. */
export function splitFlags(text = ''): string[] {
  return splitWords(text).map((word, index, words) => {
    const [, flag, path] = word.match(NAMES_A_PATH) ?? [];
    if (flag && path) return flag + resolve(path);
    const followsFlag = words[index - 1]?.match(NAMES_A_PATH)?.[2] === '';
    return followsFlag || /^[^-].*\.(o|a|so|dylib)$/.test(word) ? resolve(word) : word;
  });
}

/** The WebAssembly compiler sees no disk, so the headers that -I leads to are read for it. */
export function separateIncludeFolders(text = ''): { flags: string[]; includeFolders: string[] } {
  const flags: string[] = [];
  const includeFolders: string[] = [];
  const words = splitWords(text);
  for (let word = words.shift(); word !== undefined; word = words.shift()) {
    const folder = word.match(/^-(?:I|isystem|iquote)(.*)$/)?.[1];
    if (folder === undefined) flags.push(word);
    else includeFolders.push(folder || (words.shift() ?? '.'));
  }
  return { flags, includeFolders };
}
