import * as z from 'zod/mini';
import { OPTIMISATIONS, STANDARDS } from '../../../engine/source/project.ts';

export const filesSchema = z.array(z.object({ name: z.string(), text: z.string() }));

/** A project as a share link holds it, and as the playground stores it. */
export const sharedShape = {
  files: filesSchema.check(z.minLength(1)),
  build: z.object({
    optimisation: z.enum(OPTIMISATIONS),
    standard: z.enum(STANDARDS),
    simd: z.boolean(),
  }),
  /** The id of the lab that the project came from. That lab's manifest configures the chart. */
  lab: z.optional(z.string()),
};
