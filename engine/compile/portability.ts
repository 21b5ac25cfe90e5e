// Code that is right on a 64-bit desktop, and wrong or impossible in WebAssembly.
import { type Diagnostic, TRY_NATIVE } from '../errors.ts';
import { LIMITS, MIB } from '../limits.ts';
import type { SourceFile } from '../source/project.ts';
import { codeLines } from '../source/scan.ts';

const TOO_WIDE =
  'This constant does not fit in long or size_t, which have 32 bits in WebAssembly. Use ' +
  'std::int64_t and the suffix LL, or run the file with `hotloop run FILE --native`.';

/** Patterns for a compiler's messages, each with the browser's limitation that causes it. */
const CAUSES: [RegExp, string][] = [
  [
    /in asm\b|inline asm|unknown register name|invalid instruction|invalid operand|Unexpected token/,
    'Inline assembly for x86 or ARM cannot run in WebAssembly.',
  ],
  [/SSE\w* instruction set not enabled/, 'These intrinsics need SIMD, which is switched off.'],
  [
    /'(_mm\w+|__m512\w*|__mmask\w+|_+rdtscp?|__builtin_(ia32|cpu)_\w+|_pdep\w+|_pext\w+|_[tl]zcnt\w+)'/,
    'WebAssembly has no equivalent of this x86 instruction.',
  ],
  [
    /'((linux|asm|mach|tbb|oneapi|boost|sys)\/\S+|(omp|windows|intrin|cpuid|numa|arm_\w+)\.h)' file not found/,
    'The browser has only the C and C++ standard libraries.',
  ],
  [/'_SC_LEVEL\w+'/, 'A browser does not tell a program about its caches.'],
  [
    /(instantiation|evaluation) exceeded maximum depth/,
    "The browser's compiler has less stack than a native one. If the recursion does end:",
  ],
  [/'#pragma omp/, 'The browser has no OpenMP, so this runs on one thread.'],
];

const NARROW_TYPE =
  /\b(size_t|ptrdiff_t|u?intptr_t|size_type)\b|(?<!long\s+)\blong\b(?!\s+(long|double))/;
/** Clang's ways of saying that a value did not fit. Each captures the type. */
const VALUE_LOST = [
  /conversion from .*long long.* to (.*) changes value/,
  /overflow in expression.* type (.*)/,
  /evaluates to \d{10,} which cannot be narrowed to type (.*)/,
];
const LITERAL = String.raw`(?:0[xX][\da-fA-F']+|\d[\d']*)[uUlL]{0,3}`;
const CHAIN = new RegExp(
  String.raw`(?<![\w.'])${LITERAL}(?:\s*(?:<<|\*)\s*${LITERAL}(?![\w.']))+`,
  'g',
);

/** Clang says nothing of `1L << 31` or `4UL * 1024 * 1024 * 1024`: they wrap by the rules. */
function overflowsLong(chain: string): boolean {
  const [left = '', ...shifts] = chain.split('<<');
  if (!/l/i.test(left) || /ll/i.test(left)) return false;
  const product = (text: string): bigint =>
    text.split('*').reduce((all, one) => all * BigInt(one.replace(/['uUlL\s]/g, '')), 1n);
  const shift = shifts.reduce((all, one) => all + product(one), 0n);
  const value = product(left) << (shift < 64n ? shift : 64n);
  // A literal that is too wide by itself makes the whole expression 64 bits wide.
  const widened = left.split('*').some((one) => product(one) >= 2n ** 31n);
  return !widened && value >= 2n ** (/u/i.test(left) ? 32n : 31n);
}

/** Whether a compiler's message is about a value that would have fitted a 64-bit `long`. */
function isTooWide({ message }: Diagnostic, code: string): boolean {
  if (/^shift count >= width/.test(message)) {
    return /\d(u?l|lu)\b[\s)]*<</i.test(code) || NARROW_TYPE.test(code);
  }
  return VALUE_LOST.some((pattern) => NARROW_TYPE.test(message.match(pattern)?.[1] ?? ''));
}

/** Explains the compiler's messages that WebAssembly causes, and adds problems that it missed. */
export function withPortability(diagnostics: Diagnostic[], files: SourceFile[]): Diagnostic[] {
  const code = new Map(files.map(({ name, text }) => [name, codeLines(text)]));
  const tooWideAt = new Set<string>();
  const explained = diagnostics.map((diagnostic): Diagnostic => {
    const { file = '', line = 0, message } = diagnostic;
    if (isTooWide(diagnostic, code.get(file)?.[line - 1] ?? '')) {
      tooWideAt.add(`${file}:${line}`);
      return { ...diagnostic, severity: 'error', message: TOO_WIDE };
    }
    if (/^stack frame size/.test(message)) {
      const limit = `${LIMITS.threadStackBytes / MIB} MiB (${LIMITS.mainStackBytes / MIB} for main)`;
      const advice = `A stack has ${limit}. Put large arrays in a std::vector.`;
      return {
        ...diagnostic,
        message: `This function's local variables are very large. ${advice}`,
      };
    }
    const cause = CAUSES.find(([pattern]) => pattern.test(message))?.[1];
    return cause ? { ...diagnostic, message: `${message}. ${cause} ${TRY_NATIVE}` } : diagnostic;
  });

  for (const [file, lines] of code) {
    for (const [index, text] of lines.entries()) {
      const place = { file, line: index + 1 };
      const known = tooWideAt.has(`${file}:${place.line}`);
      if (!known && text.match(CHAIN)?.some(overflowsLong)) {
        explained.push({ severity: 'error', message: TOO_WIDE, ...place });
      }
      if (/\bexecution::par(_unseq)?\b/.test(text)) {
        const message = `Parallel algorithms run on one thread in the browser. ${TRY_NATIVE}`;
        explained.push({ severity: 'warning', message, ...place });
      }
    }
  }
  return explained;
}
