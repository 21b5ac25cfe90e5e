// The options of a command that builds natively, turned into what the toolchain takes.
import { resolve } from 'node:path';
import { parseArgsStringToArgv } from 'string-argv';
import { HotloopError } from '../../engine/errors.ts';
import { parseProcessors, processorsToPin } from '../../engine/node/computer.ts';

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

/** `true` stands for --pin without a list. */
export function chooseProcessors(pin: string | true | undefined): number[] | undefined {
  if (pin === undefined) return undefined;
  const allowed = processorsToPin();
  if (allowed.length === 0) {
    console.error('This system cannot pin a thread to a processor, so --pin does nothing.');
    return undefined;
  }
  if (pin === true) return allowed;
  const asked = /^\d{1,4}(-\d{1,4})?(,\d{1,4}(-\d{1,4})?)*$/.test(pin) ? parseProcessors(pin) : [];
  if (asked.length > 0 && asked.every((id) => allowed.includes(id))) return asked;
  const choices = allowed.toSorted((a, b) => a - b).join(', ');
  throw new HotloopError('input', `--pin takes a list such as 0,2-3 from processors ${choices}.`);
}

/** Refuses options that mean nothing without --native, so that none is silently ignored. */
export function requireNativeFor(options: object & { native?: boolean }, names: string[]): void {
  const given = names.find((name) => name in options);
  if (given && !options.native) throw new HotloopError('input', `--${given} needs --native.`);
}
