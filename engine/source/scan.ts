// Quick looks at C++ source, for hints that need no compiler.
import { type Token, tokenize } from './lexer.ts';

/** A longer character literal is usually two quotes that were not meant as a pair, as in `'a’ + 'b'`. */
const ONE_CHARACTER = /^'(?:\\.{1,9}|.)'$/u;

const isStrayQuote = ({ kind, text }: Token): boolean =>
  kind === 'unclosed' || (kind === 'character' && !ONE_CHARACTER.test(text));

function blankOut(token: Token): string {
  const isCode = isStrayQuote(token) || !['comment', 'string', 'character'].includes(token.kind);
  return isCode ? token.text : token.text.replace(/[^\n]/g, ' ');
}

/** The lines of a source with its comments and literals turned to spaces, so columns do not move. */
export function codeLines(source: string): string[] {
  const parts = Array.from(tokenize(source), (token) =>
    // The text after a stray quote is code, which may have comments and literals of its own.
    isStrayQuote(token)
      ? token.text[0] + Array.from(tokenize(token.text.slice(1)), blankOut).join('')
      : blankOut(token),
  );
  return parts.join('').split('\n');
}

/** The names in a source's `#include "..."` lines. */
export function quotedIncludes(source: string): string[] {
  return [...source.matchAll(/^[ \t]*#[ \t]*include[ \t]*"([^"\n]+)"/gm)].map((m) => m[1] ?? '');
}

/** The names in a source's `#include <...>` lines. */
export function angledIncludes(source: string): string[] {
  return [...source.matchAll(/^[ \t]*#[ \t]*include[ \t]*<([^>\n]+)>/gm)].map((m) => m[1] ?? '');
}
