// For an instructor who is locked out: whoever can open the database can make a password link.
import { HotloopError } from '../engine/errors.ts';
import { accountByLogin, instructorLogins } from './people/accounts.ts';
import { linkPath, resetAccount } from './people/links.ts';
import { Database } from './store/database.ts';
import { existingDatabase } from './store/folder.ts';

export interface PasswordLink {
  /** The account holder's name. */
  name: string;
  /** The link, relative to the site's base. */
  path: string;
}

/** Makes a one-time link that sets a new password. A server may be using the folder meanwhile. */
export function makePasswordLink(folder: string, login: string): PasswordLink {
  const db = new Database(existingDatabase(folder));
  try {
    const account = accountByLogin(db, login);
    if (!account) {
      const known = `The instructors are: ${instructorLogins(db).join(', ') || 'none'}.`;
      throw new HotloopError('input', `Nobody signs in as ${login}. ${known}`);
    }
    return { name: account.name, path: linkPath(resetAccount(db, account)) };
  } finally {
    db.close();
  }
}
