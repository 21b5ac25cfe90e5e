// The part of a lesson's front matter that is needed outside the site.
import { createRequire } from 'node:module';
import * as z from 'zod';
import { invalidFile } from './json-file.ts';

const frontMatterSchema = z.object({
  sidebar: z.object({ order: z.number().default(0) }).prefault({}),
});

// The YAML parser is loaded on first use, so that commands such as `run` start without it.
const require = createRequire(import.meta.url);

/** Every page of the site asks for every lesson's order, so each text is parsed only once. */
const orders = new Map<string, number>();

function parseOrder(file: string, text: string): number {
  const { VFile }: typeof import('vfile') = require('vfile');
  const { matter }: typeof import('vfile-matter') = require('vfile-matter');
  const lesson = new VFile(text);
  try {
    matter(lesson);
    return frontMatterSchema.parse(lesson.data.matter).sidebar.order;
  } catch (error) {
    throw invalidFile(file, error);
  }
}

/** The `sidebar.order` of the lesson with this text. `file` names the lesson in an error. */
export function sidebarOrder(file: string, text: string): number {
  const order = orders.get(text) ?? parseOrder(file, text);
  orders.set(text, order);
  return order;
}
