// Code that is right on a desktop, and wrong or impossible in WebAssembly.
import { type Diagnostic, TRY_NATIVE } from '../errors.ts';
import { LIMITS, MIB } from '../limits.ts';
import type { Project } from '../source/project.ts';
import { codeLines } from '../source/scan.ts';
import { emulationWarnings, intrinsicAdvice } from './intrinsics.ts';

/** Patterns for a compiler's messages, each with the browser's limitation that causes it. */
const CAUSES: [RegExp, string][] = [
  [
    /in asm\b|inline asm|unknown register name|invalid instruction|invalid operand|Unexpected token/,
    'Inline assembly for x86 or ARM cannot run in WebAssembly.',
  ],
  [
    /builtin is not supported on this target/,
    'In the browser, __builtin_cpu_supports needs <immintrin.h>, and __builtin_cpu_is is missing.',
  ],
  [
    /'(\w*intrin|cpuid|arm_\w+)\.h' file not found/,
    "The browser's intrinsics are in <immintrin.h> (up to AVX2), <arm_neon.h> and <wasm_simd128.h>.",
  ],
  [
    /'((linux|asm|mach|tbb|oneapi|boost|sys)\/\S+|(windows|numa)\.h)' file not found/,
    'The browser has only the C and C++ standard libraries.',
  ],
  [/'_SC_LEVEL\w+'/, 'A browser does not tell a program about its caches.'],
  [
    /(instantiation|evaluation) exceeded maximum depth/,
    "The browser's compiler has less stack than a native one. If the recursion does end:",
  ],
  [/'#pragma omp/, 'The browser has no OpenMP, so this runs on one thread.'],
];

/** Whether a message names both `long` and `long long`, which is what `int64_t` stands for here. */
function mixesInt64(message: string): boolean {
  return /\blong long\b/.test(message) && /(?<!long )\blong\b(?! (long|double))/.test(message);
}

/** Explains the compiler's messages that WebAssembly causes, and adds problems that it missed. */
export function withPortability(
  diagnostics: Diagnostic[],
  project: Project,
  intrinsics: Set<string>,
): Diagnostic[] {
  const explained = diagnostics.map((diagnostic): Diagnostic => {
    const { message } = diagnostic;
    if (/^stack frame size/.test(message)) {
      const limit = `${LIMITS.threadStackBytes / MIB} MiB (${LIMITS.mainStackBytes / MIB} for main)`;
      const advice = `A stack has ${limit}. Put large arrays in a std::vector.`;
      return {
        ...diagnostic,
        message: `This function's local variables are very large. ${advice}`,
      };
    }
    if (diagnostic.severity === 'error' && mixesInt64(message)) {
      const cause = 'In WebAssembly, as on a Mac, std::int64_t is long long, and not long.';
      return {
        ...diagnostic,
        message: `${message}. ${cause} Use one of the two names throughout.`,
      };
    }
    const cause = CAUSES.find(([pattern]) => pattern.test(message))?.[1];
    const advice = cause ? `${cause} ${TRY_NATIVE}` : intrinsicAdvice(message, project, intrinsics);
    const stop = message.endsWith('?') ? '' : '.';
    return advice ? { ...diagnostic, message: `${message}${stop} ${advice}` } : diagnostic;
  });

  for (const { name: file, text: source } of project.files) {
    for (const [index, text] of codeLines(source).entries()) {
      const place = { file, line: index + 1 };
      if (/\bexecution::par(_unseq)?\b/.test(text)) {
        const message = `Parallel algorithms run on one thread in the browser. ${TRY_NATIVE}`;
        explained.push({ severity: 'warning', message, ...place });
      }
    }
  }
  return [...explained, ...project.files.flatMap(emulationWarnings)];
}
