// Splits C++ into tokens, without preprocessing it. It accepts any text, in linear time.
//
// The classroom stores hashes of these tokens, so a change to where a token ends changes the
// fingerprints of submissions that have already been marked.

export type TokenKind =
  | 'comment'
  | 'space'
  | 'string'
  | 'character'
  /** A string or character literal with no closing quote. It runs to the end of its line. */
  | 'unclosed'
  | 'number'
  /** An identifier or a keyword. */
  | 'word'
  /** Any other single character, so `::` is two tokens. */
  | 'symbol';

export interface Token {
  kind: TokenKind;
  text: string;
}

/**
 * The first pattern that matches wins. A pattern that has scanned ahead never fails, except for a
 * literal that is then read once more as unclosed. That is what keeps the time linear.
 */
const PATTERNS: [TokenKind, RegExp][] = [
  ['comment', /\/\/(?:\\\n|.)*|\/\*[\s\S]*?(?:\*\/|$)/uy],
  ['space', /\s+/uy],
  ['string', /(?:u8|[uUL])?R"([^\s()\\]{0,16})\([\s\S]*?(?:\)\1"|$)/uy],
  ['string', /"(?:\\[\s\S]|[^"\\\n])*"/uy],
  ['character', /'(?:\\[\s\S]|[^'\\\n])*'/uy],
  ['unclosed', /"(?:\\[\s\S]|[^"\\\n])*|'(?:\\[\s\S]|[^'\\\n])*/uy],
  ['number', /\d[\w'.]*/uy],
  ['word', /[\p{L}_][\p{L}\p{N}_]*/uy],
  ['symbol', /[\s\S]/uy],
];

/** Yields every token in order. Joined together, their texts are the source again. */
export function* tokenize(source: string): Generator<Token> {
  for (let start = 0; start < source.length; ) {
    for (const [kind, pattern] of PATTERNS) {
      pattern.lastIndex = start;
      if (!pattern.test(source)) continue;
      const text = source.slice(start, pattern.lastIndex);
      start += text.length;
      yield { kind, text };
      break;
    }
  }
}
