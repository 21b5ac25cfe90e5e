import { randomBytes, scrypt, timingSafeEqual } from 'node:crypto';

/** One of the settings for scrypt that OWASP recommends. A stored hash names its own. */
const COST = [2 ** 14, 8, 5];
const HASH_BYTES = 32;

function derive(password: string, salt: string, [N, r, p]: number[]): Promise<Buffer> {
  return new Promise((resolve, reject) => {
    scrypt(password.normalize('NFKC'), salt, HASH_BYTES, { N, r, p }, (error, key) =>
      error ? reject(error) : resolve(key),
    );
  });
}

export async function hashPassword(password: string): Promise<string> {
  const salt = randomBytes(16).toString('hex');
  const hash = await derive(password, salt, COST);
  return ['scrypt', COST.join(), salt, hash.toString('hex')].join('$');
}

/** Takes as long when there is no such account, so that the time does not say whether there is. */
export async function verifyPassword(
  password: string,
  stored: string | undefined,
): Promise<boolean> {
  const [, cost = COST.join(), salt = '', hash = ''] = stored?.split('$') ?? [];
  const derived = await derive(password, salt, cost.split(',').map(Number));
  const expected = Buffer.from(hash, 'hex');
  return expected.length === HASH_BYTES && timingSafeEqual(derived, expected);
}
