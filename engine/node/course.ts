// Finds the course by its files. There is no central list to edit.
import { createHash } from 'node:crypto';
import { existsSync, globSync, readFileSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import type * as z from 'zod';
import {
  type Chapter,
  chapterSchema,
  figureSchema,
  type Term,
  termsSchema,
} from '../course/chapter.ts';
import { type Edit, parseEdit } from '../course/edits.ts';
import { listingSchema, type RecordedListings, restoreListing } from '../course/listings.ts';
import {
  ENGINES,
  type Engine,
  isCurrent,
  type Recordings,
  sourceHash,
} from '../course/recordings.ts';
import { suggestId } from '../course/suggest.ts';
import { type Transcript, transcriptSchema } from '../course/transcripts.ts';
import { HotloopError } from '../errors.ts';
import type { Challenge } from '../grade/challenge.ts';
import { type Lab, manifestSchema } from '../manifest/lab.ts';
import { readSavedRun, type SavedRun } from '../report/saved-run.ts';
import { DEFAULT_BUILD, type Project } from '../source/project.ts';
import type { Target } from '../target.ts';
import { readChallenge } from './challenges.ts';
import { readJson } from './json-file.ts';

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
      throw new HotloopError('input', `There is no lab ${id}. ${suggestId(id, this.labIds())}`);
    }
    const manifest = this.#readJson(`wasm-kernels/${id}.json`, manifestSchema);
    const text = this.#readText(this.labFile(id));
    const files = [{ name: `${basename(id)}.cpp`, text }];
    return { id, manifest, project: { files, build: manifest.build } };
  }

  labs(): Lab[] {
    return this.labIds().map((id) => this.lab(id));
  }

  /** The labs of the lessons that tell the learner to press **Explain**. */
  explainedLabIds(): string[] {
    const asking = this.pageIds()
      .map((id) => this.lessonText(id))
      .filter((text) => text.includes('**Explain**'));
    return asking.flatMap((text) => text.match(/(?<=<Lab id=")[^"]+/g) ?? []);
  }

  editNames(lab: string): string[] {
    const own = this.#ids('wasm-kernels/edits', '.diff').filter((id) => id.startsWith(`${lab}.`));
    return own.map((id) => id.slice(lab.length + 1));
  }

  editFile(lab: string, name: string): string {
    return `wasm-kernels/edits/${lab}.${name}.diff`;
  }

  edit(lab: string, name: string): Edit {
    const names = this.editNames(lab);
    if (!names.includes(name)) {
      const known = names.length > 0 ? `It has ${names.join(', ')}.` : 'It has none.';
      throw new HotloopError('input', `${lab} has no edit called ${name}. ${known}`);
    }
    const file = this.editFile(lab, name);
    return parseEdit(file, this.#readText(file));
  }

  toolFile(path: string): string {
    return this.#readText(`wasm-kernels/tools/${path}`);
  }

  transcriptIds(): string[] {
    return this.#ids('wasm-kernels/tools', '.sh');
  }

  transcriptFile(id: string): string {
    return `wasm-kernels/recorded/${id}.transcript.json`;
  }

  transcript(id: string): Transcript {
    return this.#readJson(this.transcriptFile(id), transcriptSchema);
  }

  transcriptSource(id: string): { script: string; hash: string } {
    const script = this.toolFile(`${id}.sh`);
    const named = (script.match(/(tools\/)?ch\d\d\/[\w.-]+/g) ?? [])
      .map((path) => `wasm-kernels/${path}`)
      .filter((file) => statSync(join(this.#root, file), { throwIfNoEntry: false })?.isFile());
    const texts = JSON.stringify([script, ...named.map((file) => this.#readText(file))]);
    return { script, hash: createHash('sha256').update(texts).digest('hex').slice(0, 32) };
  }

  /** The program behind /machine/. */
  machineProbes(): Project {
    const text = this.#readText('wasm-kernels/runtime/machine/probes.cpp');
    return { files: [{ name: 'probes.cpp', text }], build: DEFAULT_BUILD };
  }

  recordingFile(id: string, engine: Engine): string {
    return `wasm-kernels/recorded/${id}.${engine}.json`;
  }

  /** The text of each of a lab's recorded runs, whether or not the lab has changed since. */
  recordings(id: string): Recordings<string> {
    const entries = ENGINES.flatMap((engine) => {
      const path = join(this.#root, this.recordingFile(id, engine));
      return existsSync(path) ? [[engine, readFileSync(path, 'utf8')]] : [];
    });
    return Object.fromEntries(entries);
  }

  /** The recorded runs that are of the lab as it is now. `hotloop check` reports the others. */
  async currentRuns(id: string): Promise<Recordings<SavedRun>> {
    const lab = this.lab(id);
    const runs: Recordings<SavedRun> = {};
    for (const [engine, text] of Object.entries(this.recordings(id)) as [Engine, string][]) {
      const run = readSavedRun(this.recordingFile(id, engine), text, lab.manifest);
      if (await isCurrent(run, lab)) runs[engine] = run;
    }
    return runs;
  }

  listingFile(id: string, target: Target): string {
    return `wasm-kernels/recorded/${id}.${target}-code.json`;
  }

  /** The recorded code that is of the lab as it is now. */
  async currentListings(id: string): Promise<RecordedListings> {
    const lab = this.lab(id);
    const listings: RecordedListings = {};
    for (const target of lab.manifest.targets) {
      const file = this.listingFile(id, target);
      if (!existsSync(join(this.#root, file))) continue;
      const stored = this.#readJson(file, listingSchema);
      const isOfThis = stored.source_hash === (await sourceHash(lab.project));
      if (isOfThis) listings[target] = restoreListing(stored, lab);
    }
    return listings;
  }

  challengeIds(): string[] {
    return this.#ids('exercises', '/challenge.json');
  }

  challengeFolder(id: string): string {
    return `exercises/${id}`;
  }

  challenge(id: string): Challenge {
    const folder = this.challengeFolder(id);
    return readChallenge(join(this.#root, folder), id, folder);
  }

  challenges(): Challenge[] {
    return this.challengeIds().map((id) => this.challenge(id));
  }

  chapters(): Chapter[] {
    const pages = this.pageIds()
      .map((id) => ({
        id,
        order: Number(this.lessonText(id).match(/^ {2}order: (\d+)$/m)?.[1] ?? 0),
      }))
      .sort((a, b) => a.order - b.order)
      .map(({ id }) => ({ id, url: `/${id}/` }));
    const folders = [...new Set(pages.map(({ id }) => id.slice(0, 4)))].sort();
    return folders.map((folder) => ({
      ...this.#readJson(`lessons/${folder}/chapter.json`, chapterSchema),
      folder,
      number: Number(folder.slice(2)),
      lessons: pages.filter(({ id }) => id.startsWith(folder) && id !== `${folder}/recap`),
      recap: pages.find(({ id }) => id === `${folder}/recap`),
    }));
  }

  /** The lessons and the recaps. */
  pageIds(): string[] {
    return this.#ids('lessons', '.mdx');
  }

  lessonText(id: string): string {
    return this.#readText(`lessons/${id}.mdx`);
  }

  terms(): Term[] {
    const files = this.#ids('lessons', '.json').filter((id) => id.endsWith('/terms'));
    return files.flatMap((file) =>
      Object.entries(this.#readJson(`lessons/${file}.json`, termsSchema)).map(([id, term]) => ({
        id,
        chapter: file.slice(0, 4),
        ...term,
      })),
    );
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

  /** Git on Windows may have changed the line endings, and the editor would change them back. */
  #readText(file: string): string {
    return readFileSync(join(this.#root, file), 'utf8').replaceAll('\r\n', '\n');
  }

  #readJson<Value>(file: string, schema: z.ZodType<Value>): Value {
    return readJson(join(this.#root, file), file, schema);
  }
}
