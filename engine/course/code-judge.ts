// Judges a lab's claims about generated code against a compiler's listing.
import { type InstructionKind, type InstructionSet, linesOfKind } from '../inspect/count.ts';
import { diffCode } from '../inspect/diff.ts';
import type { CompiledFunction, Inspection, SourceLine } from '../inspect/inspection.ts';
import type { Remark } from '../inspect/remarks.ts';
import type { CodeClaim } from '../manifest/code-claims.ts';
import type { Bounds } from '../manifest/lab.ts';
import { type ClaimStatus, isWithin } from '../report/claims.ts';

/** The code that one compiler generated for a project. */
export interface Listing extends Inspection {
  compiler: 'gcc' | 'clang';
  /** The instruction set. It is absent for a processor whose assembly we cannot parse. */
  set?: InstructionSet;
}

export interface CodeJudgement {
  claim: CodeClaim;
  status: ClaimStatus;
  says: string;
  count?: number;
  /** What was counted and expected, or why nothing could be counted. */
  evidence: string;
}

export const wasmListing = (inspection: Inspection): Listing => ({
  ...inspection,
  compiler: 'clang',
  set: 'wasm',
});

export function functionNamed(from: Inspection, name: string): CompiledFunction | undefined {
  return from.functions.find((one) => one.name === name);
}

/** Whether any of a function's instructions came from this line of the source. */
export function hasCodeFrom({ assembly }: CompiledFunction, { file, line }: SourceLine): boolean {
  return assembly.some(({ source }) => source?.line === line && source.file === file);
}

/**
 * The remarks about a function. A remark on inlining names the caller. Any other remark is on a
 * source line, which may have been inlined into the function.
 */
function remarksOn(compiled: CompiledFunction, remarks: Remark[]): Remark[] {
  return remarks.filter((remark) =>
    remark.caller ? remark.caller === compiled.name : hasCodeFrom(compiled, remark),
  );
}

function countOf(
  { counts, ...claim }: CodeClaim,
  matching: RegExp,
  listing: Listing,
  set: InstructionSet,
): number | undefined {
  const own = functionNamed(listing, claim.function);
  const other = claim.against === undefined ? undefined : functionNamed(listing, claim.against);
  if (!own || (claim.against !== undefined && !other)) return undefined;
  const matches = (texts: string[]): number => texts.filter((text) => matching.test(text)).length;
  if (counts === 'differences') {
    const changed = diffCode(own.assembly, other?.assembly ?? []).filter(
      ({ change }) => change !== 'same',
    );
    return matches(changed.map(({ text }) => text.trim()));
  }
  const count = (one: CompiledFunction): number =>
    matches(
      /inlined|vectorised/.test(counts)
        ? remarksOn(one, listing.remarks).flatMap((r) => (r.kind === counts ? [r.message] : []))
        : linesOfKind(one.assembly, counts as InstructionKind, set),
    );
  return count(own) - (other ? count(other) : 0);
}

export function describeCount({ atLeast, atMost }: Bounds): string {
  if (atMost === undefined) return `${atLeast} or more`;
  if (atLeast === atMost) return `${atMost}`;
  if (atLeast === undefined) return atMost === 0 ? '0' : `${atMost} or fewer`;
  return `${atLeast} to ${atMost}`;
}

/** Such as "loads in add_direct, less those in add_local". */
function describeCounted({ counts, against, ...claim }: CodeClaim, matching?: string): string {
  if (counts === 'differences') return `Lines that differ from ${claim.function} to ${against}`;
  const words = counts.replace('-', ' ');
  const things = /inlined|vectorised/.test(counts) ? `remarks of “${words}”` : words;
  const narrowed = matching ? ` that match “${matching}”` : '';
  const less = against ? `, less those in ${against}` : '';
  return `${things[0]?.toUpperCase()}${things.slice(1)}${narrowed} in ${claim.function}${less}`;
}

export function judgeCode(claims: CodeClaim[], listing: Listing): CodeJudgement[] {
  const { set, compiler } = listing;
  return claims.map((claim) => {
    const exception = claim.except.find(
      (one) =>
        (!one.on || (one.on === 'wasm') === (set === 'wasm')) &&
        (!one.compiler || one.compiler === compiler) &&
        (!one.processor || one.processor === set),
    );
    const { says, value, matching = claim.matching } = exception ?? claim;
    const result = (status: ClaimStatus, evidence: string, count?: number): CodeJudgement => ({
      claim,
      says,
      status,
      evidence,
      count,
    });
    if (!set) return result('untestable', 'Only x86 and 64-bit ARM can be read.');
    const count = countOf(claim, new RegExp(matching ?? ''), listing, set);
    if (!value) return result('untestable', 'The lesson promises nothing here.', count);
    if (count === undefined) return result('fails', 'A function that it is about is not there.');
    const evidence = `${describeCounted(claim, matching)}: ${count}; expected ${describeCount(value)}.`;
    return result(isWithin(count, value) ? 'holds' : 'fails', evidence, count);
  });
}
