// Recorded listings, such as `wasm-kernels/ch10/aliasing-fill/recorded/native-code.json`. They let a
// page show an unedited lab's code with no compiler, and native code with no native compiler.

import * as z from 'zod';
import type { CompiledFunction } from '../inspect/inspection.ts';
import { REMARK_KINDS } from '../manifest/code-claims.ts';
import type { Lab } from '../manifest/lab.ts';
import type { Target } from '../target.ts';
import { PROCESSORS } from '../target.ts';
import type { Listing } from './code-judge.ts';
import { findFolds } from './folds.ts';
import { sourceHash } from './recordings.ts';

export const listingSchema = z.strictObject({
  version: z.literal(1),
  source_hash: z.string(),
  /** Such as "GCC 12.2.0". */
  made_by: z.string(),
  compiler: z.enum(['gcc', 'clang']),
  set: z.enum(['wasm', ...PROCESSORS]).optional(),
  functions: z.array(
    z.strictObject({
      symbol: z.string(),
      name: z.string(),
      line: z.int(),
      /** Each is a line of the source (or 0), a bar, and the instruction. */
      code: z.array(z.string()),
    }),
  ),
  remarks: z.array(
    z.strictObject({ line: z.int(), kind: z.enum(REMARK_KINDS), message: z.string() }),
  ),
});

export type StoredListing = z.infer<typeof listingSchema>;

export interface RecordedListing extends Listing {
  madeBy: string;
}

export type RecordedListings = Partial<Record<Target, RecordedListing>>;

/** Keeps what a reader came to see: the functions that are not folded away, or that a claim names. */
export async function storeListing(
  { project, manifest }: Lab,
  { compiler, set, functions, remarks }: Listing,
  madeBy: string,
): Promise<StoredListing> {
  const folds = findFolds(project.files[0]?.text ?? '');
  const isOpen = (line: number): boolean =>
    folds.every(({ start, end }) => line < start || line > end);
  const named = manifest.code.flatMap((claim) => [claim.function, claim.against]);
  const isKept = ({ name, source }: CompiledFunction): boolean =>
    named.includes(name) || isOpen(source.line);
  const kept = functions.filter(isKept);
  const lines = new Set(kept.flatMap(({ assembly }) => assembly.map((one) => one.source?.line)));
  return {
    version: 1,
    source_hash: await sourceHash(project),
    made_by: madeBy,
    compiler,
    set,
    functions: kept.map(({ symbol, name, source, assembly }) => {
      const code = assembly.map((one) => `${one.source?.line ?? 0}|${one.text}`);
      return { symbol, name, line: source.line, code };
    }),
    remarks: remarks
      .filter(({ line }) => isOpen(line) || lines.has(line))
      .map(({ line, kind, message }) => ({ line, kind, message })),
  };
}

/** The listing, without its IR, which is not kept. */
export function restoreListing(stored: StoredListing, { project }: Lab): RecordedListing {
  const file = project.files[0]?.name ?? '';
  const functions = stored.functions.map(({ symbol, name, line, code }) => {
    const assembly = code.map((one) => {
      const from = Number.parseInt(one, 10);
      const text = one.slice(one.indexOf('|') + 1);
      return from > 0 ? { text, source: { file, line: from } } : { text };
    });
    return { symbol, name, source: { file, line }, assembly, ir: [] };
  });
  const remarks = stored.remarks.map((remark) => ({ file, ...remark }));
  return { madeBy: stored.made_by, compiler: stored.compiler, set: stored.set, functions, remarks };
}
