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
  /** The files that a WebAssembly program may read, all together. */
  dataBytes: 64 * MIB,
  dataFiles: 1000,
  argumentBytes: 64 * 1024,
  /** A share link holds data files up to this size in all, and only the names of the rest. */
  linkDataBytes: 64 * 1024,
  /** For one call of a benchmark function, or for the whole of an ordinary program. */
  callSeconds: 20,
  compileSeconds: 120,
  /** Points in one file. The harness's registry.h has the same figure. */
  rows: 2000,
  /** The size of one timeline. The harness's recorder.h has the same figures. */
  timelineSpans: 100_000,
  timelineThreads: 256,
  timelineDepth: 64,
  /** One message from the harness. */
  messageBytes: 4 * MIB,
  /** One input or one output of a challenge. The harness's frame.h has the same figure. */
  caseBytes: 16 * MIB,
  /** A zip of submissions. */
  zipBytes: 512 * MIB,
  submissions: 5000,
  /** A results file that is dropped on a lab. */
  resultsBytes: 16 * MIB,
  /** For "Run natively": all of its processes together, and the whole run after its build. */
  nativeMemoryBytes: 4096 * MIB,
  nativeSeconds: 180,
} as const;
