import { createHash, randomBytes, randomInt } from 'node:crypto';

/** No two of these characters look alike, since people copy receipts and join codes by hand. */
const LETTERS = 'abcdefghjkmnpqrstuvwxyz23456789';

export function newId(length = 12): string {
  return Array.from({ length }, () => LETTERS[randomInt(LETTERS.length)]).join('');
}

export const newSecret = (): string => randomBytes(24).toString('hex');

export const sha256 = (text: string): string => createHash('sha256').update(text).digest('hex');
