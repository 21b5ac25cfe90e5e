// Flags and arguments as a line of text, and as words.
import { parseArgsStringToArgv } from 'string-argv';

/** Splits at spaces, except within quotes. */
export function splitWords(text = ''): string[] {
  return parseArgsStringToArgv(text);
}

/** A line that `splitWords` reads back as these words. */
export function joinWords(words: string[] = []): string {
  return words.map((word) => (/^[^\s'"\\]+$/.test(word) ? word : quoted(word))).join(' ');
}

const quoted = (word: string): string => `'${word.replaceAll("'", `'"'"'`)}'`;

/** Quotes a word for a POSIX shell, if it needs that. */
export function shellWord(word: string): string {
  return /^[\w./=+-]+$/.test(word) ? word : quoted(word);
}
