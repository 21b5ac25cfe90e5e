// Code that builds in the browser, or on another processor, and not with this compiler.
import { type Failure, HotloopError } from '../errors.ts';
import type { NativeCompiler } from './flags.ts';

const X86_ONLY = new RegExp(
  [
    /intrin\.h(: No such file|' file not found)|cpuid\.h(: No such file|' file not found)/,
    /only meant to be used on x86|header is for x86 only/,
    /error: .*\b(_mm\d*_\w+|__m(128|256|512)\w*|_+rdtscp?|__builtin_ia32_\w+)\b/,
  ]
    .map(({ source }) => source)
    .join('|'),
);
const FOREIGN_ASSEMBLY = /unknown mnemonic|unrecognized instruction|constraint .*in '?asm/;
const NEEDS_ARCH = /target specific option mismatch|requires target feature/;

function cause(log: string, { processor, target }: NativeCompiler): string | undefined {
  const builtFor = `this compiler builds for ${target.split('-')[0]}`;
  if (processor !== 'x86' && X86_ONLY.test(log)) {
    return (
      `This code uses x86 intrinsics, and ${builtFor}, which has none of them. Run it in the ` +
      'browser, which translates SSE and AVX2, or put them inside #if defined(__SSE2__) with a ' +
      'plain loop for other processors.'
    );
  }
  if (FOREIGN_ASSEMBLY.test(log)) {
    return `The inline assembly seems to be for another processor: ${builtFor}.`;
  }
  return NEEDS_ARCH.test(log)
    ? 'An intrinsic needs an instruction set that is switched off, or that this processor lacks.'
    : undefined;
}

/** If a build failed because of the processor, replaces the message with that reason. */
export function withProcessorCause(failure: Failure, compiler: NativeCompiler): HotloopError {
  const message = cause(failure.log ?? '', compiler);
  if (!message) return HotloopError.from(failure);
  const { file, line } = failure;
  const diagnostics = [{ severity: 'error', message, file, line } as const];
  return HotloopError.from({ ...failure, message, diagnostics });
}
