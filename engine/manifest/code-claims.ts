// Claims about generated code: a manifest's `code`. The field comments are the reference for authors.

import * as z from 'zod';
import { INSTRUCTION_KINDS } from '../inspect/count.ts';
import { PROCESSORS, TARGETS } from '../target.ts';

/** A range of values. To claim that two variants tie, give both ends. */
export const boundsSchema = z
  .strictObject({ atLeast: z.number().optional(), atMost: z.number().optional() })
  .refine((bounds) => Object.keys(bounds).length > 0, 'give atLeast, atMost or both');

export const REMARK_KINDS = ['vectorised', 'not-vectorised', 'inlined', 'not-inlined'] as const;

const patternSchema = z.string().refine((text) => {
  try {
    return Boolean(new RegExp(text));
  } catch {
    return false;
  }
}, 'expected a regular expression');

const exceptionSchema = z.strictObject({
  /** The first exception that matches the target, the compiler and the processor is used. */
  on: z.enum(TARGETS).optional(),
  compiler: z.enum(['gcc', 'clang']).optional(),
  processor: z.enum(PROCESSORS).optional(),
  /** What the lesson says happens there. */
  says: z.string(),
  /** Replaces the claim's own `matching`. */
  matching: patternSchema.optional(),
  /** Leave `value` out if the lesson promises nothing there. The claim is then not testable. */
  value: boundsSchema.optional(),
});

export const codeClaimSchema = z
  .strictObject({
    /** The id must be unique among all of the lab's claims, including those in `claims`. */
    id: z.string().regex(/^[a-z0-9-]+$/),
    says: z.string(),
    /** The name that the Compiler tab shows, such as `scale<true>`. It must not be inlined away. */
    function: z.string(),
    /** Another function, whose count is subtracted. */
    against: z.string().optional(),
    /**
     * A kind of instruction (see `engine/inspect/count.ts`); a kind of remark on the function's
     * lines; or `differences`, the lines that only one of `function` and `against` has.
     */
    counts: z.enum([...INSTRUCTION_KINDS, ...REMARK_KINDS, 'differences']),
    /** Counts only the instructions or remarks that match this regular expression. */
    matching: patternSchema.optional(),
    value: boundsSchema,
    except: z.array(exceptionSchema).default([]),
  })
  .refine(
    ({ counts, against }) => counts !== 'differences' || against,
    'differences need a function to be against',
  );

export type CodeClaim = z.infer<typeof codeClaimSchema>;
