// Takes code from the labs as it stands, and runs a stress program on it under ThreadSanitizer.
import { execFile } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect } from 'vitest';
import { applyEdit } from '../../engine/course/edits.ts';
import { SANITIZER_ENVIRONMENT, sanitizerFlags } from '../../engine/native/sanitizers.ts';
import { Course } from '../../engine/node/course.ts';
import { HARNESS, ROOT } from '../../engine/node/paths.ts';
import { runCompilerProcess } from '../../engine/node/process-group.ts';
import { findNativeCompiler } from '../../toolchain/native/compiler.ts';
import { programPath } from './programs.ts';

export const course = new Course(ROOT);

/** A file's text, with each header in place of its first `#include`, as the preprocessor has it. */
function withHeaders(text, headers) {
  return text.replace(/^#include "(.*)"\n/gm, (_, name) => {
    const header = headers.get(name) ?? '';
    headers.delete(name);
    return withHeaders(header.replace('#pragma once\n', ''), headers);
  });
}

/** A lab and its headers without the timing code, after one of its edits if one is named. */
export function labCode(id, edit) {
  const { project } = course.lab(id);
  const [source, ...others] = (edit ? applyEdit(project, course.edit(id, edit)) : project).files;
  const headers = new Map(others.map(({ name, text }) => [name, text]));
  return withHeaders(source.text.split('// region: Timing')[0], headers);
}

/** Labs reuse each other's names, so each gets a namespace. */
function inNamespace([name, text]) {
  const includes = /^#include .*\n/gm;
  const body = `namespace ${name.replaceAll('-', '_')} {\n${text.replace(includes, '')}}\n`;
  return text.match(includes).join('') + body;
}

/**
 * Builds `program` before the file's tests, with `sources` as its structures.h. Returns a function
 * that runs it on the source of a given name.
 */
export function stressProgram(program, sources) {
  const folder = mkdtempSync(join(tmpdir(), 'hotloop-structures-'));
  const executable = join(folder, 'stress');

  beforeAll(async () => {
    const structures = Object.entries(sources).map(inNamespace).join('\n');
    writeFileSync(join(folder, 'structures.h'), structures);
    const headers = [folder, import.meta.dirname, join(HARNESS, 'include'), join(HARNESS, 'lab')];
    const flags = ['-std=c++20', '-pthread', ...sanitizerFlags(['thread']), '-g1'];
    const files = [programPath(program), '-o', executable];
    const args = [...flags, ...headers.map((path) => `-I${path}`), ...files];
    const built = await runCompilerProcess(findNativeCompiler().path, args, { seconds: 200 });
    expect(built).toEqual({ ok: true, log: '' });
  });

  afterAll(() => rmSync(folder, { recursive: true, force: true }));

  const options = { env: { ...process.env, ...SANITIZER_ENVIRONMENT }, timeout: 120_000 };
  return (name) =>
    new Promise((resolve) => {
      execFile(executable, [name], options, (error, stdout, stderr) =>
        resolve({ ok: !error, output: stdout + stderr }),
      );
    });
}
