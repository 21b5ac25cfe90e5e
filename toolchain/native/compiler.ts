import { resolve } from 'node:path';
import { HotloopError } from '../../engine/errors.ts';
import type { NativeCompiler } from '../../engine/native/flags.ts';
import { processorOf } from '../../engine/target.ts';
import { findProgram, isExecutable, WINDOWS } from '../bootstrap/programs.mjs';
import { outputOf } from '../run.ts';

const INSTALL =
  'Install one with `sudo apt install g++` on Debian or Ubuntu, or `xcode-select --install` on macOS.';
const OLDEST = { gcc: 11, clang: 14 };
/** The C++ driver that people mean when they name a compiler. */
const DRIVERS = new Map([
  ['gcc', 'g++'],
  ['clang', 'clang++'],
]);

function describe(path: string): NativeCompiler {
  // The macros tell which compiler it is. Its name does not: on macOS, g++ is Clang.
  const macros = outputOf(path, ['-E', '-dM', '-x', 'c++', '-']);
  const macro = (name: string): string | undefined =>
    macros.match(new RegExp(`^#define __${name}__ (\\d+)`, 'm'))?.[1];
  const family = macro('clang_major') ? 'clang' : 'gcc';
  const numbers = {
    clang: ['clang_major', 'clang_minor', 'clang_patchlevel'],
    gcc: ['GNUC', 'GNUC_MINOR', 'GNUC_PATCHLEVEL'],
  }[family].map(macro);
  if (!numbers[0]) throw new HotloopError('setup', `${path} is not GCC or Clang. ${INSTALL}`);
  const maker = macro('apple_build_version') ? 'Apple Clang' : 'Clang';
  const version = `${family === 'gcc' ? 'GCC' : maker} ${numbers.join('.')}`;
  if (Number(numbers[0]) < OLDEST[family]) {
    const needed = `The harness needs GCC ${OLDEST.gcc} or Clang ${OLDEST.clang}, or later.`;
    throw new HotloopError('setup', `${path} is ${version}. ${needed} Name one with --compiler.`);
  }
  const target = outputOf(path, ['-dumpmachine']);
  return { path, family, version, target, processor: processorOf(target) };
}

/** The compiler that was asked for, or else the one that `CXX` names, or else a usual one. */
export function findNativeCompiler(asked?: string): NativeCompiler {
  if (WINDOWS) throw new HotloopError('setup', 'On Windows, native runs need WSL.');
  const name = asked || process.env.CXX;
  const programs = name ? [DRIVERS.get(name) ?? name] : ['g++', 'clang++', 'c++'];
  const path = name?.includes('/') && isExecutable(name) ? resolve(name) : findProgram(programs);
  if (path) return describe(path);
  const problem = name
    ? `${asked ? '--compiler' : 'CXX'} is set to ${name}, but there is no such program.`
    : 'A native run needs GCC or Clang, and neither is on the PATH.';
  throw new HotloopError('setup', `${problem} ${INSTALL}`);
}
