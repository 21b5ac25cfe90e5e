/**
 * The lines of `source` from the one that starts with `from` to the one that starts with `to`, or
 * else to its closing brace, without their indentation. Undefined if either end is not found.
 */
export function excerpt(source: string, from: string, to?: string): string | undefined {
  const lines = source.split('\n');
  const start = lines.findIndex((line) => line.trimStart().startsWith(from));
  const indent = lines[start]?.match(/^ */)?.[0] ?? '';
  const isLast = (line: string, index: number): boolean =>
    to === undefined
      ? index > start && line.startsWith(`${indent}}`)
      : index >= start && line.trimStart().startsWith(to);
  const end = lines.findIndex(isLast);
  if (start < 0 || end < 0) return undefined;
  return lines
    .slice(start, end + 1)
    .map((line) => (line.startsWith(indent) ? line.slice(indent.length) : line))
    .join('\n');
}
