import { randomBytes, scrypt, timingSafeEqual } from 'node:crypto';

/** scrypt's N, r and p, as OWASP recommends. Each stored hash records the cost that made it. */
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

/**
 * The check takes as long with no stored hash, so that timing does not reveal which accounts exist.
 */
export async function verifyPassword(
  password: string,
  stored: string | undefined,
): Promise<boolean> {
  const [, cost = COST.join(), salt = '', hash = ''] = stored?.split('$') ?? [];
  const derived = await derive(password, salt, cost.split(',').map(Number));
  const expected = Buffer.from(hash, 'hex');
  return expected.length === HASH_BYTES && timingSafeEqual(derived, expected);
}
