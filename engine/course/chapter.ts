// What a chapter's folder in lessons/ holds beside its pages. The comments are the authors' reference.
import * as z from 'zod';
import { idSchema } from '../manifest/lab.ts';

export const chapterSchema = z.strictObject({
  title: z.string(),
  /** The part of the course that it belongs to. */
  part: z.string(),
  /** A sentence for the course map. */
  summary: z.string(),
  /** Each must be a lab, or be among what a lab or a figure `covers`. */
  experiments: z.array(idSchema),
});

/** `terms.json`: the chapter's share of the glossary, by id. */
export const termsSchema = z.record(
  z.string().regex(/^[a-z0-9-]+$/),
  z.strictObject({
    term: z.string(),
    /** A sentence or two that stand by themselves. Backticks mark code. */
    means: z.string(),
    /** The lesson that teaches it. */
    lesson: idSchema,
  }),
);

export const figureSchema = z.strictObject({
  version: z.literal(1),
  /** Experiments of the course that this figure stands in for. */
  covers: z.array(idSchema).default([]),
});

export interface Page {
  id: string;
  url: string;
}

export interface Chapter extends z.infer<typeof chapterSchema> {
  /** Such as `ch05`. */
  folder: string;
  number: number;
  lessons: Page[];
  /** `recap.mdx`, which closes the chapter. */
  recap?: Page;
}

export type Term = z.infer<typeof termsSchema>[string] & { id: string; chapter: string };
