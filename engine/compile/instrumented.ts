// The instrumented build: C++ to optimised IR, then the hooks, then machine code with no further
// optimising, linked with the models.
import { gunzipSync, gzipSync, strFromU8, strToU8 } from 'fflate';
import { createTar, parseTar } from 'nanotar';
import { HotloopError } from '../errors.ts';
import { instrument } from '../instrument/instrument.ts';
import { ROWS_SECTION, type Row, Rows } from '../instrument/rows.ts';
import { type Project, translationUnits } from '../source/project.ts';
import type { BuildContext, Built } from './compiler.ts';
import { languageFlags } from './flags.ts';

export interface Instrumentation {
  /** The archive of compiled models that `buildModel` returned. */
  model: Uint8Array;
  /** The files whose lines are the user's. By default, all of the project's. */
  ownFiles?: string[];
}

/** The index that the models' archive holds beside its object files. */
interface ModelIndex {
  wrapped: string[];
  rows: Row[];
}

const INDEX = 'index.json';
const INSTRUMENTED_LIBRARY = 'explain/library.cpp';

/**
 * The optimiser may load a value before it knows that it is needed, which would look like a race.
 * It never does so for ThreadSanitizer, so we ask for that, with all of its own hooks turned off.
 */
const NO_SPECULATION = [
  ...['-Xclang', '-fsanitize=thread'],
  ...['memory-accesses', 'atomics', 'func-entry-exit', 'memintrinsics'].flatMap((hooks) => [
    '-mllvm',
    `-tsan-instrument-${hooks}=0`,
  ]),
];

const mayHaveThreads = ({ files }: Project): boolean =>
  files.some(({ text }) => /thread|async|thrd_/i.test(text));

async function instrumentUnit(
  { files, compile, run }: BuildContext,
  project: Project,
  { name, object }: { name: string; object: string },
  { ownFiles, rows, isThreaded }: { ownFiles: string[]; rows: Rows; isThreaded: boolean },
): Promise<string> {
  const emit = ['-S', '-emit-llvm', '-gline-tables-only', '-o', '/out/plain.ll'];
  const log = await compile(name, [...emit, ...(isThreaded ? NO_SPECULATION : [])]);
  const ir = strFromU8(files.read('/out/plain.ll'));
  files.add('/out/hooked.ll', strToU8(instrument(ir, ownFiles, rows)));
  const flags = [...languageFlags(project.build), '-w', '-O0', '-Xclang', '-disable-llvm-passes'];
  const result = await run(['clang++', ...flags, '-c', '/out/hooked.ll', '-o', object]);
  if (result.status === 0) return log;
  throw new HotloopError('internal', `${name} could not be instrumented.`, { log: result.log });
}

/** Compiles wasm-kernels/runtime/explain/ to one compressed archive. */
export async function buildModel(
  context: BuildContext,
  project: Project,
): Promise<Uint8Array<ArrayBuffer>> {
  const rows = new Rows();
  const entries: { name: string; data: Uint8Array }[] = [];
  for (const name of translationUnits(project)) {
    const object = `/out/model-${entries.length}.o`;
    if (name === INSTRUMENTED_LIBRARY) {
      const options = { ownFiles: [], rows, isThreaded: true };
      await instrumentUnit(context, project, { name, object }, options);
    } else {
      await context.compile(name, ['-Werror', '-c', '-o', object]);
    }
    entries.push({ name: object.slice(1), data: context.files.read(object) });
  }
  const wrapped = project.files.flatMap(({ text }) => text.match(/(?<=__wrap_)[_a-z]\w+/g) ?? []);
  const index: ModelIndex = { wrapped, rows: rows.all };
  entries.push({ name: INDEX, data: strToU8(JSON.stringify(index)) });
  return gzipSync(createTar(entries, { attrs: { mtime: 1000 } }), { mtime: 1000 });
}

export async function instrumentedBuild(
  context: BuildContext,
  project: Project,
  { model, ownFiles = project.files.map(({ name }) => name) }: Instrumentation,
): Promise<Built> {
  const entries = parseTar(gunzipSync(model));
  const index: ModelIndex = JSON.parse(entries.find(({ name }) => name === INDEX)?.text ?? '');
  const options = { ownFiles, rows: new Rows(index.rows), isThreaded: mayHaveThreads(project) };

  const objects: string[] = [];
  let log = '';
  for (const name of translationUnits(project)) {
    const object = `/out/${objects.length}.o`;
    log += await instrumentUnit(context, project, { name, object }, options);
    objects.push(object);
  }
  for (const { name, data = new Uint8Array() } of entries.filter((one) => one.name !== INDEX)) {
    context.files.add(name, data);
    objects.push(`/${name}`);
  }
  const wraps = index.wrapped.map((name) => `--wrap=${name}`);
  const { module, diagnostics } = await context.link([...objects, ...wraps], log);
  return {
    module: withSection(module, ROWS_SECTION, JSON.stringify(options.rows.all)),
    diagnostics,
  };
}

/** A custom section is a zero, its length, then its name and its content. */
function withSection(module: Uint8Array, name: string, text: string): Uint8Array<ArrayBuffer> {
  const content = strToU8(String.fromCharCode(name.length) + name + text);
  // Seven bits to a byte, lowest first. A set top bit says that more follow.
  const length = [0, 7, 14, 21, 28].map(
    (shift) => ((content.length >> shift) & 0x7f) | (shift < 28 ? 0x80 : 0),
  );
  const whole = new Uint8Array(module.length + 1 + length.length + content.length);
  whole.set(module);
  whole.set([0, ...length], module.length);
  whole.set(content, whole.length - content.length);
  return whole;
}
