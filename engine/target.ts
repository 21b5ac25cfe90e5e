// What a program is built for.

export const TARGETS = ['wasm', 'native'] as const;
export type Target = (typeof TARGETS)[number];

/** The processor families of the native target. */
export const PROCESSORS = ['x86', 'arm'] as const;
export type Processor = (typeof PROCESSORS)[number];

/** The family of an architecture, or of a compiler's target such as `aarch64-linux-gnu`. */
export function processorOf(architecture: string): Processor | undefined {
  if (/^(x86|x64|amd64|i\d86)/i.test(architecture)) return 'x86';
  return /^(arm|aarch64)/i.test(architecture) ? 'arm' : undefined;
}

/** The wasm target, as Clang and Emscripten name it. compile/lower.ts says why it has 64 bits. */
export const WASM_ARCHITECTURE = 'wasm64';
