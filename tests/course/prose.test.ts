// Code that a lesson shows comes from files that compile.
import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { applyEdit } from '../../engine/course/edits.ts';
import { Course } from '../../engine/node/course.ts';
import { HARNESS, ROOT } from '../../engine/node/paths.ts';
import { runCompilerProcess } from '../../engine/node/process-group.ts';
import { listFiles } from '../../toolchain/files.ts';
import { findNativeCompiler } from '../../toolchain/native/compiler.ts';
import { buildFor, closeTools } from '../support/programs.ts';

afterAll(closeTools);

const course = new Course(ROOT);
const edits = course.labIds().flatMap((id) => course.editNames(id).map((name) => [id, name]));

test.each(edits)('%s builds with its edit %s', async (id, name) => {
  const { project, manifest } = course.lab(id);
  const edited = applyEdit(project, course.edit(id, name));
  expect(edited.files).not.toEqual(project.files);
  const target = manifest.targets.includes('wasm') ? 'wasm' : 'native';
  await expect(buildFor(target, edited)).resolves.toHaveProperty('launch');
});

/** The macros that the scripts which name this file define for it. A shell's variable becomes 1. */
function macrosFor(file) {
  const scripts = listFiles(ROOT, ['lessons/*/transcripts/*.sh'])
    .map((script) => readFileSync(join(ROOT, script), 'utf8'))
    .filter((text) => text.includes(basename(file)));
  const defined = [...scripts.join('\n').matchAll(/ -D(\w+)=(\S+)/g)];
  const macros = new Map(defined.map(([, name, value]) => [name, value.replace(/^\$.*/, '1')]));
  return [...macros].map(([name, value]) => `-D${name}=${value}`);
}

test.each(listFiles(ROOT, ['lessons/*/transcripts/*.cpp']))('%s compiles cleanly', async (file) => {
  const headers = ['include', 'lab'].map((folder) => `-I${join(HARNESS, folder)}`);
  const flags = [
    '-std=c++20',
    '-fsyntax-only',
    '-Wall',
    '-Wextra',
    ...headers,
    ...macrosFor(file),
    file,
  ];
  expect(await runCompilerProcess(findNativeCompiler().path, flags, { cwd: ROOT })).toEqual({
    ok: true,
    log: '',
  });
});

test.each(course.challengeIds())('%s quotes only its own code', (id) => {
  const folder = join(ROOT, course.challengeFolder(id));
  const read = (pattern) =>
    listFiles(folder, [pattern]).map((file) => readFileSync(join(folder, file), 'utf8'));
  const linesOf = (texts) => texts.flatMap((text) => text.split('\n').map((line) => line.trim()));
  const fenced = read('*.md').flatMap((text) => text.match(/(?<=```cpp\n)[^`]*/g) ?? []);
  const own = linesOf(read('**/*.{cpp,h}'));
  expect(linesOf(fenced).filter((line) => !own.includes(line))).toEqual([]);
});
