// Recorded listings, such as `wasm-kernels/ch10/aliasing-fill/recorded/native-code.json`. They let a
// page show an unedited lab's code with no compiler, and native code with no native compiler.

import * as z from 'zod';
import type { CodeLine, SourceLine } from '../inspect/inspection.ts';
import { REMARK_KINDS } from '../manifest/code-claims.ts';
import type { Lab } from '../manifest/lab.ts';
import type { Target } from '../target.ts';
import { PROCESSORS } from '../target.ts';
import { hasCodeFrom, type Listing } from './code-judge.ts';
import { findFolds } from './folds.ts';
import { sourceHash } from './recordings.ts';

/** A line of the source. `file` names a chapter header, and is absent for the lab's own file. */
const placeFields = { line: z.int(), file: z.string().optional() };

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
      ...placeFields,
      /** Each entry is `LINE|instruction`, or `LINE:HEADER|instruction`. Line 0 means no line. */
      code: z.array(z.string()),
    }),
  ),
  remarks: z.array(
    z.strictObject({
      ...placeFields,
      kind: z.enum(REMARK_KINDS),
      message: z.string(),
      caller: z.string().optional(),
    }),
  ),
});

export type StoredListing = z.infer<typeof listingSchema>;

export interface RecordedListing extends Listing {
  madeBy: string;
}

export type RecordedListings = Partial<Record<Target, RecordedListing>>;

/**
 * Keeps the functions that a reader is shown: those that a claim names, and those in the lab's own
 * source that are not folded away.
 */
export async function storeListing(
  { project, manifest }: Lab,
  { compiler, set, functions, remarks }: Listing,
  madeBy: string,
): Promise<StoredListing> {
  const [main] = project.files;
  const folds = findFolds(main?.text ?? '');
  const isVisible = ({ file, line }: SourceLine): boolean =>
    file === main?.name && folds.every(({ start, end }) => line < start || line > end);
  const storedPlace = ({ file, line }: SourceLine): { line: number; file?: string } =>
    file === main?.name ? { line } : { line, file };
  const storedCode = ({ source, text }: CodeLine): string => {
    const { line, file } = source ? storedPlace(source) : { line: 0 };
    return `${line}${file ? `:${file}` : ''}|${text}`;
  };
  const named = manifest.code.flatMap((claim) => [claim.function, claim.against]);
  const kept = functions.filter(({ name, source }) => named.includes(name) || isVisible(source));
  return {
    version: 1,
    source_hash: await sourceHash(project),
    made_by: madeBy,
    compiler,
    set,
    functions: kept.map(({ symbol, name, source, assembly }) => {
      return { symbol, name, ...storedPlace(source), code: assembly.map(storedCode) };
    }),
    remarks: remarks
      .filter((remark) => isVisible(remark) || kept.some((one) => hasCodeFrom(one, remark)))
      .map(({ kind, message, caller, ...place }) => ({
        ...storedPlace(place),
        kind,
        message,
        caller,
      })),
  };
}

/** Rebuilds a listing from its stored form. The IR is not stored, so it comes back empty. */
export function restoreListing(stored: StoredListing, { project }: Lab): RecordedListing {
  const main = project.files[0]?.name ?? '';
  const restoredCode = (entry: string): CodeLine => {
    const bar = entry.indexOf('|');
    const [line, file = main] = entry.slice(0, bar).split(':');
    const text = entry.slice(bar + 1);
    return Number(line) > 0 ? { text, source: { file, line: Number(line) } } : { text };
  };
  const functions = stored.functions.map(({ symbol, name, line, file = main, code }) => {
    return { symbol, name, source: { file, line }, assembly: code.map(restoredCode), ir: [] };
  });
  const remarks = stored.remarks.map(({ file = main, ...remark }) => ({ file, ...remark }));
  return { madeBy: stored.made_by, compiler: stored.compiler, set: stored.set, functions, remarks };
}
