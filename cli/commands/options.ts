// Options that several commands share.
import { HotloopError, messageOf } from '../../engine/errors.ts';
import type { Point } from '../../engine/harness/protocol.ts';
import { parseProcessors, processorsToPin } from '../../engine/node/computer.ts';
import { terminalText } from '../../engine/report/terminal.ts';
import {
  findSubject,
  type Subject,
  type SubjectOptions,
} from '../../toolchain/programs/subject.ts';

/** Finds what a command is to work on, and tells the user what was left out. */
export function openSubject(what: string[], options: SubjectOptions): Subject {
  const subject = findSubject(what, options);
  for (const note of subject.notes) console.error(terminalText(note));
  return subject;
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

/** Returns a function that picks the rows which `--filter` names. */
export function chooseByName(filter: string): (points: Point[]) => Point[] {
  let pattern: RegExp;
  try {
    pattern = new RegExp(filter);
  } catch (error) {
    throw new HotloopError('input', `--filter takes a regular expression. ${messageOf(error)}`);
  }
  return (points) => {
    const chosen = points.filter(({ name }) => pattern.test(name));
    if (chosen.length > 0) return chosen;
    throw new HotloopError('input', `No row matches ${filter}. The first is ${points[0]?.name}.`);
  };
}
