export const MIB = 1024 * 1024;

/** What a program may use. docs/limits.md states the same figures, and a test keeps them equal. */
export const LIMITS = {
  /** Threads alive at once in WebAssembly, counting the one that runs `main`. */
  threads: 64,
  mainStackBytes: 8 * MIB,
  threadStackBytes: 2 * MIB,
  memoryBytes: 2048 * MIB,
  outputBytes: 1 * MIB,
  sourceBytes: 1 * MIB,
  sourceFiles: 100,
  /** For one call of a benchmark function, or for the whole of an ordinary program. */
  callSeconds: 20,
  compileSeconds: 120,
} as const;
