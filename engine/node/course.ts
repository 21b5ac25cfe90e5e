// Finds the course by its files. There is no central list to edit.
import { globSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import * as z from 'zod';
import { idSchema, type Lab, manifestSchema } from '../course/lab.ts';
import { HotloopError, messageOf } from '../errors.ts';

const chapterSchema = z.strictObject({ title: z.string() });
const figureSchema = z.strictObject({
  version: z.literal(1),
  /** Experiments of the course that this figure stands in for. */
  covers: z.array(idSchema).default([]),
});

export interface Chapter {
  /** Such as `ch05`. */
  folder: string;
  number: number;
  title: string;
  lessons: { id: string; url: string }[];
}

/** The course in the checkout at `root`. Files are read when asked for, so edits show at once. */
export class Course {
  readonly #root: string;

  constructor(root: string) {
    this.#root = root;
  }

  labIds(): string[] {
    return this.#ids('wasm-kernels', '.cpp');
  }

  labFile(id: string): string {
    return `wasm-kernels/${id}.cpp`;
  }

  lab(id: string): Lab {
    if (!this.labIds().includes(id)) {
      throw new HotloopError('input', `There is no lab ${id}. \`hotloop list\` shows them all.`);
    }
    const manifest = this.#readJson(`wasm-kernels/${id}.json`, manifestSchema);
    // Git on Windows may have changed the line endings, and the editor will change them back.
    const text = readFileSync(join(this.#root, this.labFile(id)), 'utf8').replaceAll('\r\n', '\n');
    const files = [{ name: `${basename(id)}.cpp`, text }];
    return { id, manifest, project: { files, build: manifest.build } };
  }

  labs(): Lab[] {
    return this.labIds().map((id) => this.lab(id));
  }

  chapters(): Chapter[] {
    const lessons = this.#ids('lessons', '.mdx');
    return [...Map.groupBy(lessons, (id) => id.slice(0, 4))].map(([folder, ids]) => ({
      folder,
      number: Number(folder.slice(2)),
      title: this.#readJson(`lessons/${folder}/chapter.json`, chapterSchema).title,
      lessons: ids.map((id) => ({ id, url: `/${id}/` })),
    }));
  }

  figures(): { id: string; covers: string[] }[] {
    return this.#ids('site/src/figures', '.astro').map((id) => ({
      id,
      covers: this.#readJson(`site/src/figures/${id}.json`, figureSchema).covers,
    }));
  }

  #ids(folder: string, extension: string): string[] {
    return globSync(`ch[0-9][0-9]/*${extension}`, { cwd: join(this.#root, folder) })
      .map((path) => path.replaceAll('\\', '/').slice(0, -extension.length))
      .sort();
  }

  #readJson<Value>(file: string, schema: z.ZodType<Value>): Value {
    try {
      return schema.parse(JSON.parse(readFileSync(join(this.#root, file), 'utf8')));
    } catch (error) {
      const reason = error instanceof z.ZodError ? z.prettifyError(error) : messageOf(error);
      throw new HotloopError('input', `${file} is not valid:\n${reason}`, { file });
    }
  }
}
