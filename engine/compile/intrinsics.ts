// What to tell someone whose intrinsics or SIMD types did not compile, or will be slow.
import { type Diagnostic, TRY_NATIVE } from '../errors.ts';
import type { Project, SourceFile } from '../source/project.ts';
import { codeLines } from '../source/scan.ts';
import type { MemoryFileSystem } from './filesystem.ts';
import { PATHS } from './flags.ts';

const UNDECLARED = /^(?:use of undeclared identifier|unknown type name) '(\w+)'/;

/** Patterns for the x86 names that our headers lack, each with the reason. */
const MISSING: [RegExp, string][] = [
  [
    /^_+(rdtscp?|rdpmc)$/,
    "WebAssembly cannot read the processor's counters. std::chrono::steady_clock works.",
  ],
  [
    /^(_mm_setcsr|_MM_SET_\w+)$/,
    'WebAssembly always rounds to nearest and keeps denormals, and a program cannot change that.',
  ],
  [/^__builtin_ia32_/, "The browser has the intrinsics of <immintrin.h>, but not x86's builtins."],
  [
    /^(_mm\d*_|_m_|_MM_|__m\d|__mmask|_rd(rand|seed)|_xgetbv|__(get_)?cpuid)/,
    "The browser's <immintrin.h> does not have it. It has SSE to AVX2, FMA, F16C, CLMUL and the " +
      'bit-counting intrinsics, but not MMX, AVX-512, AES, SHA or RDRAND.',
  ],
];

const NEON_NAME = /^v[a-z\d_]+_(bf|[sufp])\d+(_x\d)?$/;

/** Errors that name one of the simd types or their namespace, or an operation that they lack. */
const EXPERIMENTAL_SIMD =
  /simd(_mask)?<|'std::experimental\b|no viable overloaded '\S+='|'(where|reduce|h(min|max))'/;

/** Intrinsics that are one quick instruction natively, and many in WebAssembly. */
const EMULATED =
  /\b(_mm(256)?_fn?m(add|sub)\w+|vfm[as]\w*_f(32|64)|_p(dep|ext)_u\d+|_mm_(crc32|cmp[ei]str|clmul)\w+)(?=\s*\()/;

/** The names that the x86 headers in this file system declare. */
export function intrinsicNames(files: MemoryFileSystem): Set<string> {
  const headers = [...files.folder(PATHS.x86Headers).contents.keys()];
  const texts = headers.map((name) =>
    new TextDecoder().decode(files.read(`${PATHS.x86Headers}/${name}`)),
  );
  return new Set(texts.join('\n').match(/\b_\w+/g));
}

/** What to do about a compiler's message, if it is about an intrinsic or a SIMD type. */
export function intrinsicAdvice(
  message: string,
  { files, build }: Project,
  declared: Set<string>,
): string | undefined {
  const includes = (header: string): boolean =>
    files.some(({ text }) => text.includes(`<${header}>`));
  if (includes('experimental/simd') && EXPERIMENTAL_SIMD.test(message)) {
    return (
      "The browser's <experimental/simd> is libc++'s, which can only load, store and index: it " +
      'has no operators, reductions or where(). Use a vector type, such as `using floats = float ' +
      '__attribute__((vector_size(16)))`, or <immintrin.h>, or run the file natively with GCC.'
    );
  }
  const name = message.match(UNDECLARED)?.[1] ?? '';
  if (declared.has(name)) {
    return build.simd
      ? 'Include <immintrin.h>, which declares it.'
      : 'It is in <immintrin.h>, whose vector types and intrinsics need SIMD, which is switched off.';
  }
  if (NEON_NAME.test(name) && includes('arm_neon.h')) {
    return "The browser's <arm_neon.h> does not have it.";
  }
  const reason = MISSING.find(([pattern]) => pattern.test(name))?.[1];
  return reason && `${reason} ${TRY_NATIVE}`;
}

/** A warning at a file's first use of an intrinsic whose time here would mislead. */
export function emulationWarnings({ name: file, text }: SourceFile): Diagnostic[] {
  for (const [index, code] of codeLines(text).entries()) {
    const name = code.match(EMULATED)?.[0];
    if (!name) continue;
    const message =
      `WebAssembly has no instruction for ${name}. It gives the processor's answer, but takes ` +
      'many times as long. To time it, use `hotloop run FILE --native`.';
    return [{ severity: 'warning', message, file, line: index + 1 }];
  }
  return [];
}
