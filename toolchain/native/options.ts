// The user's choice of compiler and flags for a native build.
import { resolve } from 'node:path';
import { parseArgsStringToArgv } from 'string-argv';

export interface CompilerOptions {
  compiler?: string;
  flags?: string;
}

const NAMES_A_PATH = /^(-I|-L|-isystem|-iquote|-include)(.*)$/;

/** The compiler runs in a folder of its own, so paths are made absolute. */
export function splitFlags(text = ''): string[] {
  return parseArgsStringToArgv(text).map((word, index, words) => {
    const [, flag, path] = word.match(NAMES_A_PATH) ?? [];
    if (flag && path) return flag + resolve(path);
    const followsFlag = words[index - 1]?.match(NAMES_A_PATH)?.[2] === '';
    return followsFlag || /^[^-].*\.(o|a|so|dylib)$/.test(word) ? resolve(word) : word;
  });
}
