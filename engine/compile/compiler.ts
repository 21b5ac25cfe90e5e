import type { Inode } from '@bjorn3/browser_wasi_shim';
import { parseTar } from 'nanotar';
import { type Diagnostic, HotloopError } from '../errors.ts';
import { compileError, linkError, parseDiagnostics } from './diagnostics.ts';
import { MemoryFileSystem } from './filesystem.ts';
import {
  LINK_FLAGS,
  languageFlags,
  MAKE_PRELUDE_FLAGS,
  PATHS,
  USE_PRELUDE_FLAGS,
  WARNING_FLAGS,
} from './flags.ts';
import { runTool } from './llvm.ts';
import { type BuildOptions, DEFAULT_BUILD, isTranslationUnit, type Project } from './project.ts';
import type { ToolchainBytes } from './toolchain.ts';

export interface Built {
  module: Uint8Array<ArrayBuffer>;
  /** Warnings only: an error is thrown. */
  diagnostics: Diagnostic[];
}

/** Each precompiled header is some 20 MB, so only the latest few are kept. */
const PRELUDES_KEPT = 3;

const preludeKey = (build: BuildOptions): string => languageFlags(build).join(' ');

/** Clang and LLD. Its methods block their thread for seconds, so it belongs in a worker. */
export class Compiler {
  readonly #llvm: WebAssembly.Module;
  readonly #sysroot: Map<string, Inode>;
  readonly #preludes = new Map<string, Uint8Array<ArrayBuffer>>();

  private constructor(llvm: WebAssembly.Module, sysroot: Uint8Array) {
    this.#llvm = llvm;
    const files = new MemoryFileSystem();
    // The parser reads a view's whole buffer, whatever the view's offset, so it is given a copy.
    for (const { name, data } of parseTar(new Uint8Array(sysroot))) {
      files.add(`${PATHS.sysroot}/${name}`, data ?? new Uint8Array());
    }
    this.#sysroot = files.dir.contents;
  }

  /** Set-up has no prelude yet, and loads the compiler without one in order to make it. */
  static async load(parts: Omit<ToolchainBytes, 'prelude'> & Partial<ToolchainBytes>) {
    const compiler = new Compiler(await WebAssembly.compile(parts.clang), parts.sysroot);
    if (parts.prelude) compiler.#preludes.set(preludeKey(DEFAULT_BUILD), parts.prelude);
    return compiler;
  }

  hasPrelude(build: BuildOptions): boolean {
    return this.#preludes.has(preludeKey(build));
  }

  /** The precompiled header for these options. One made for other options is never used. */
  async prelude(build: BuildOptions): Promise<Uint8Array<ArrayBuffer>> {
    const key = preludeKey(build);
    const prelude = this.#preludes.get(key) ?? (await this.#makePrelude(build));
    this.#preludes.delete(key);
    this.#preludes.set(key, prelude);
    for (const old of [...this.#preludes.keys()].slice(0, -PRELUDES_KEPT)) {
      this.#preludes.delete(old);
    }
    return prelude;
  }

  async build({ files: sources, build }: Project): Promise<Built> {
    const files = this.#emptyWorkspace();
    files.add(PATHS.prelude, await this.prelude(build));
    for (const { name, text } of sources) files.add(name, new TextEncoder().encode(text));

    const names = sources.map(({ name }) => name);
    const flags = [...languageFlags(build), ...WARNING_FLAGS, ...USE_PRELUDE_FLAGS];
    const objects: string[] = [];
    let log = '';
    for (const name of names.filter(isTranslationUnit)) {
      const object = `/out/${objects.length}.o`;
      const command = ['clang++', ...flags, '-c', '-x', 'c++', `./${name}`, '-o', object];
      const compiled = await runTool(this.#llvm, command, files);
      log += compiled.log;
      if (compiled.status !== 0) throw compileError(log, names);
      objects.push(object);
    }

    const command = ['wasm-ld', ...objects, ...LINK_FLAGS, '-o', PATHS.module];
    const linked = await runTool(this.#llvm, command, files);
    if (linked.status !== 0) throw linkError(linked.log);
    return { module: files.read(PATHS.module), diagnostics: parseDiagnostics(log, names) };
  }

  async #makePrelude(build: BuildOptions): Promise<Uint8Array<ArrayBuffer>> {
    const files = this.#emptyWorkspace();
    const flags = [...languageFlags(build), ...MAKE_PRELUDE_FLAGS, '-x', 'c++-header'];
    const command = ['clang++', ...flags, PATHS.preludeSource, '-o', PATHS.prelude];
    const { status, log } = await runTool(this.#llvm, command, files);
    if (status !== 0) throw new HotloopError('internal', 'The prelude did not compile.', { log });
    return files.read(PATHS.prelude);
  }

  #emptyWorkspace(): MemoryFileSystem {
    const files = new MemoryFileSystem(this.#sysroot);
    files.folder('out');
    return files;
  }
}
