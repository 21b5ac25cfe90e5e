import { HotloopError } from '../errors.ts';

function encodingOf(bytes: Uint8Array): string {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return 'utf-16le';
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return 'utf-16be';
  // Without a byte-order mark, UTF-16 shows as a zero byte in every ASCII character.
  const zerosAt = (parity: number): number =>
    bytes.reduce((count, byte, i) => count + Number(i % 2 === parity && byte === 0), 0);
  if (zerosAt(1) > bytes.length / 4) return 'utf-16le';
  return zerosAt(0) > bytes.length / 4 ? 'utf-16be' : 'utf-8';
}

/** Converts line endings to "\n", and removes any byte-order mark or end-of-file mark. */
export function normaliseSource(text: string): string {
  const unmarked = text.replace(/^\uFEFF+/, '').replace(/\r+\n?/g, (end) => lineBreaksFor(end));
  return unmarked.endsWith('\x1a') ? unmarked.slice(0, -1) : unmarked;
}

/** "\r\r\n" is one line ending that was converted twice, but "\r\r" is two old Mac ones. */
function lineBreaksFor(ending: string): string {
  return ending.endsWith('\n') ? '\n' : '\n'.repeat(ending.length);
}

/** The text of a source file, however it was saved. */
export function decodeSource(name: string, bytes: Uint8Array): string {
  let text: string;
  try {
    text = new TextDecoder(encodingOf(bytes), { fatal: true }).decode(bytes);
  } catch {
    // Falls back to what Windows calls ANSI. With another code page, only comments and strings
    // suffer.
    text = new TextDecoder('windows-1252').decode(bytes);
  }
  if (text.includes('\0')) throw new HotloopError('input', `${name} is not a text file.`);
  return normaliseSource(text);
}
