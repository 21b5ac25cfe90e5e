// Fingerprints of a source by winnowing (Schleimer, Wilkerson and Aiken, 2003): every run of K
// normalised tokens is hashed, and the least hash in each window is kept.
import { tokenize } from '../../engine/source/lexer.ts';

const K = 6;
/** Two sources that share a run of K + WINDOW - 1 tokens share a fingerprint. */
const WINDOW = 2;

/** Tokens that can be added or dropped without changing what the code does. */
const IGNORED = new Set('{ } : std const constexpr static inline noexcept'.split(' '));
/** The words that give code its structure. Any other word is a name, even that of a type. */
const KEYWORDS = new Set(
  'break case catch class continue delete do else for if new return struct switch template while'.split(
    ' ',
  ),
);

interface NormalToken {
  text: string;
  isName: boolean;
  /** Counted from 0. */
  line: number;
}

function normalise(source: string): NormalToken[] {
  const tokens: NormalToken[] = [];
  let line = 0;
  let includeLine = -1;
  for (const { kind, text } of tokenize(source)) {
    if (text === 'include' && tokens.at(-1)?.text === '#') {
      tokens.pop();
      includeLine = line;
    }
    if (kind !== 'space' && kind !== 'comment' && line !== includeLine && !IGNORED.has(text)) {
      const isLiteral = kind !== 'word' && kind !== 'symbol';
      const isName = kind === 'word' && !KEYWORDS.has(text);
      tokens.push({ text: isLiteral ? kind : text, isName, line });
    }
    if (text.includes('\n')) line += text.split('\n').length - 1;
  }
  return tokens;
}

/** One step of the FNV-1a hash. */
const mix = (hash: number, value: number): number => Math.imul(hash ^ value, 0x01000193);

/**
 * Hashes the run that starts at each token. A name is hashed as the distance back to its last use
 * in the run. So renaming changes no hash, and yet `a[i] = a[j]` differs from `a[i] = b[i]`.
 */
function hashRuns(tokens: NormalToken[]): number[] {
  const lastUse = new Map<string, number>();
  const codes = tokens.map(({ text, isName }, at) => {
    if (!isName)
      return -1 - ([...text].reduce((hash, one) => mix(hash, one.charCodeAt(0)), 0) >>> 1);
    const distance = at - (lastUse.get(text) ?? at);
    lastUse.set(text, at);
    return distance;
  });
  return tokens.slice(K - 1).map((_, start) => {
    let hash = 0x811c9dc5;
    for (let offset = 0; offset < K; offset++) {
      const code = codes[start + offset] ?? 0;
      hash = mix(hash, code > offset ? 0 : code);
    }
    return hash;
  });
}

export const hashesOf = (source: string): Set<number> => new Set(hashRuns(normalise(source)));

export function winnow(source: string): Set<number> {
  const hashes = hashRuns(normalise(source));
  return new Set(
    hashes.slice(WINDOW - 1).map((_, at) => Math.min(...hashes.slice(at, at + WINDOW))),
  );
}

/** The lines of `source` that have a run of tokens in common with `other`, but not with `starter`. */
export function sharedLines(source: string, other: string, starter: Set<number>): Set<number> {
  const wanted = hashesOf(other).difference(starter);
  const tokens = normalise(source);
  const shared = hashRuns(tokens).flatMap((hash, at) =>
    wanted.has(hash) ? tokens.slice(at, at + K) : [],
  );
  return new Set(shared.map(({ line }) => line));
}
