// Turns the bytes of a file's name into text, where its zip or folder does not state an encoding.
import iconv from 'iconv-lite';
import { HotloopError } from '../engine/errors.ts';

export type NameDecoder = (bytes: Buffer) => string;

/** The code pages in which Windows writes a zip's names, in its commonest languages. */
const SUGGESTED = ['cp437', 'cp850', 'cp852', 'cp866', 'gbk', 'big5', 'shift_jis', 'cp949'];

/** Decodes only what encodes back to the same bytes, so two names can never become one. */
function exactly(bytes: Buffer, encoding: string): string | undefined {
  const text = iconv.decode(bytes, encoding, { stripBOM: false });
  return bytes.equals(iconv.encode(text, encoding)) ? text : undefined;
}

/** The zip format's own default. It gives every byte a character, so it refuses no name. */
export const anyName: NameDecoder = (bytes) =>
  exactly(bytes, 'utf-8') ?? iconv.decode(bytes, 'cp437');

/** For names that say who a learner is. The decoder throws on a name that is in another encoding. */
export function namesIn(encoding = 'utf-8'): NameDecoder {
  if (!iconv.encodingExists(encoding)) {
    const known = SUGGESTED.join(', ');
    throw new HotloopError(
      'input',
      `There is no encoding ${encoding}. The usual ones are ${known}.`,
    );
  }
  return (bytes) => {
    const name = exactly(bytes, encoding);
    if (name !== undefined) return name;
    const readings = SUGGESTED.flatMap((other) => {
      const text = exactly(bytes, other);
      return text === undefined ? [] : `\n  --encoding ${other.padEnd(9)}  ${text}`;
    });
    throw new HotloopError(
      'input',
      `A file's name is not in ${encoding}, and nothing says which encoding it is in. ` +
        `Grade again with the option that spells it rightly:${readings.join('')}`,
    );
  };
}
