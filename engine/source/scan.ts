const COMMENT_OR_LITERAL = new RegExp(
  [
    /\/\/.*/,
    /\/\*[\s\S]*?(?:\*\/|$(?![\s\S]))/,
    /R"(\w{0,16})\([\s\S]*?(?:\)\1"|$(?![\s\S]))/,
    /"(?:\\.|[^"\\\n])*"/,
    // An apostrophe after a digit separates thousands.
    /(?<![0-9a-fA-F])'(?:\\.[^'\n]{0,8}|[^'\\\n])'/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'g',
);

/** The lines of a source with its comments and literals blanked out, and all else in its place. */
export function codeLines(source: string): string[] {
  return source.replace(COMMENT_OR_LITERAL, (text) => text.replace(/[^\n]/g, ' ')).split('\n');
}

/** The names in a source's `#include "..."` lines. */
export function quotedIncludes(source: string): string[] {
  return [...source.matchAll(/^[ \t]*#[ \t]*include[ \t]*"([^"\n]+)"/gm)].map((m) => m[1] ?? '');
}
