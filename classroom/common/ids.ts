import { createHash, randomBytes, randomInt } from 'node:crypto';

/** No two of these look alike, since receipts and join codes are read aloud and copied by hand. */
const LETTERS = 'abcdefghjkmnpqrstuvwxyz23456789';

export function newId(length = 12): string {
  return Array.from({ length }, () => LETTERS[randomInt(LETTERS.length)]).join('');
}

export const newSecret = (): string => randomBytes(24).toString('hex');

export const sha256 = (text: string): string => createHash('sha256').update(text).digest('hex');
