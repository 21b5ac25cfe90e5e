import type { Failure } from '../errors.ts';
import { LIMITS, MIB } from '../limits.ts';

const STACKS = `${LIMITS.mainStackBytes / MIB} MiB for main, ${LIMITS.threadStackBytes / MIB} MiB`;

/** Crash reasons from the engines, the operating system and the harness, and their C++ meanings. */
const MEANINGS: [RegExp, string][] = [
  [
    /^stack overflow$|call stack size exceeded|too much recursion/i,
    'Stack overflow. Look for recursion that does not end, or for a large local array ' +
      `(stacks are ${STACKS} for other threads).`,
  ],
  [
    /^null pointer$/,
    'The program wrote through a null pointer. If it came from malloc, the memory had run out.',
  ],
  [
    /unaligned|misaligned/i,
    'An atomic operation was given an address that is not a multiple of its size.',
  ],
  // This comes before the next, since engines also call a wild function pointer out of bounds.
  [
    /null function|indirect call|call_indirect|signature mismatch|table index/i,
    'The program called through a function pointer that is null or has the wrong type.',
  ],
  [
    /out of bounds|^SIGSEGV$|^SIGBUS$/i,
    'The program used memory that is not its own. Look for an index past the end, a dangling ' +
      'or null pointer, or a stack overflow.',
  ],
  [/(divide|division|remainder) by zero|^SIGFPE$/i, 'An integer was divided by zero.'],
  [/divide result unrepresentable|integer overflow/i, 'An integer division overflowed.'],
  [/native code called abort|^abort$|^SIGABRT$/i, 'The program called abort().'],
  [
    /unreachable|^SIGILL$|^SIGTRAP$/i,
    'The program hit a trap. The compiler leaves one where it has proved undefined behaviour, ' +
      'such as a missing return or a null pointer.',
  ],
];

/** Puts the reason for a crash in a C++ programmer's words. */
export function explainCrash(reason: string): Failure {
  const meaning = MEANINGS.find(([pattern]) => pattern.test(reason))?.[1];
  return meaning
    ? { kind: 'crash', message: meaning, log: reason }
    : { kind: 'crash', message: reason };
}
