const pending = new Set<() => void>();

process.on('exit', () => {
  // Latest first, so that a program has ended before its folder is removed.
  for (const cleanUp of [...pending].reverse()) cleanUp();
});

/** Has `cleanUp` called if the process exits. Returns a function that calls that off. */
export function atExit(cleanUp: () => void): () => void {
  pending.add(cleanUp);
  return () => void pending.delete(cleanUp);
}
