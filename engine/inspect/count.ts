// Counts instructions of one kind in a listing, alike in WebAssembly, x86 (Intel syntax) and 64-bit
// ARM.
import type { Processor } from '../target.ts';
import type { CodeLine } from './inspection.ts';

export type InstructionSet = 'wasm' | Processor;

export const INSTRUCTION_KINDS = [
  'instructions',
  /** Direct or indirect, and tail calls too. */
  'calls',
  /** Natively, a jump through a table looks the same, and counts too. */
  'indirect-calls',
  /** Conditional jumps. A select or a conditional move is not one. */
  'branches',
  'loops',
  'loads',
  'stores',
  'vector-instructions',
] as const;
export type InstructionKind = (typeof INSTRUCTION_KINDS)[number];

type Patterns = Record<Exclude<InstructionKind, 'instructions' | 'loops'>, RegExp>;

const X86_LOCAL = String.raw`(\.L|LBB)`;
const X86_MEMORY = String.raw`(\[|\b[fg]s:)`;
/** These x86 instructions only read their first operand. */
const X86_READERS = 'cmp |test|bt |call|jmp|push|v?u?comis|i?div|i?mul|prefetch';

const PATTERNS: Record<InstructionSet, Patterns> = {
  wasm: {
    calls: /^(return_)?call/,
    'indirect-calls': /^(return_)?call_indirect/,
    branches: /^(br_if|br_table|if)\b/,
    loads: /^\w+\.(atomic\.)?load/,
    stores: /^\w+\.(atomic\.)?store/,
    'vector-instructions': /^(v128|[if]\d+x\d+)\./,
  },
  x86: {
    calls: new RegExp(`^(call|jmp) (?!${X86_LOCAL})`),
    'indirect-calls': /^(call|jmp) (r\w{1,2}$|.*\[)/,
    branches: /^j(?!mp)\w+ /,
    loads: new RegExp(`^(?!lea|nop|(v?mov|set|v?p?extr)\\w* [^,]*${X86_MEMORY}).*${X86_MEMORY}`),
    stores: new RegExp(`^(?!nop|${X86_READERS})[^,]*${X86_MEMORY}`),
    'vector-instructions': /^v?(p\w+|\w+p[sd]|movdq\w+|broadcast\w+) .*\b[xyz]mm\d/,
  },
  arm: {
    calls: /^(bl|blr|br|b(?! (\.L|LBB))) /,
    'indirect-calls': /^(blr|br) /,
    branches: /^(b\.?(eq|ne|cs|hs|cc|lo|mi|pl|vs|vc|hi|ls|ge|lt|gt|le)|[ct]bn?z) /,
    loads: /^ld/,
    stores: /^st/,
    'vector-instructions': /\bv\d+\.\d*[bhsd]\b|\bq\d+\b/,
  },
};

const ENDS_THE_PATH = /^(ret|ud2|brk|jmp|b|br)( |$)/;

/**
 * The labels that start loops. A cold path also jumps backwards, but cannot reach its jump again.
 */
function loopHeads(code: string[]): string[] {
  const targetOf = (at: number): number => code.indexOf(`${code[at]?.split(' ').at(-1)}:`);
  const reaches = (from: number, to: number): boolean => {
    const reached = new Set([from]);
    // `for...of` also visits the entries that are added during the loop.
    for (const at of reached) {
      if (targetOf(at) >= 0) reached.add(targetOf(at));
      if (at < code.length && !ENDS_THE_PATH.test(code[at] ?? '')) reached.add(at + 1);
    }
    return reached.has(to);
  };
  const heads = code.flatMap((_, at) => {
    const head = targetOf(at);
    return head >= 0 && head < at && reaches(head, at) ? [code[head] ?? ''] : [];
  });
  return [...new Set(heads)];
}

/** The lines of a function that are of this kind, without their indentation. */
export function linesOfKind(
  lines: CodeLine[],
  kind: InstructionKind,
  set: InstructionSet,
): string[] {
  const code = lines.map(({ text }) => text.trim());
  if (kind === 'loops') {
    return set === 'wasm' ? code.filter((text) => /^loop\b/.test(text)) : loopHeads(code);
  }
  const instructions = code.filter((text) => !text.endsWith(':'));
  if (kind === 'instructions') return instructions;
  return instructions.filter((text) => PATTERNS[set][kind].test(text.replace(/^notrack /, '')));
}
