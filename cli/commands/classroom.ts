// Looking after a classroom from the server's own terminal.
import { resolve } from 'node:path';
import { accountByLogin } from '../../classroom/people/accounts.ts';
import { LINK_DAYS, resetAccount } from '../../classroom/people/links.ts';
import { backUp, type Contents, restore as restoreFrom } from '../../classroom/store/backup.ts';
import { Database } from '../../classroom/store/database.ts';
import { dataFolder, existingDatabase } from '../../classroom/store/folder.ts';
import { HotloopError } from '../../engine/errors.ts';
import { terminalText } from '../../engine/report/terminal.ts';
import { printJson } from '../print/output.ts';

export interface DataOptions {
  data?: string;
  json?: boolean;
}

const inWords = ({ classes, submissions }: Contents): string =>
  `Classes: ${classes}. Submissions: ${submissions}.`;

export function backup(file: string, { data, json }: DataOptions): void {
  const contents = backUp(dataFolder(data), resolve(file));
  if (json) printJson({ file: resolve(file), ...contents });
  else
    console.log(`Wrote ${file}. ${inWords(contents)} It holds marks and links: keep it private.`);
}

export function restore(file: string, { data, json }: DataOptions): void {
  const restored = restoreFrom(dataFolder(data), resolve(file));
  const aside = restored.replaced ? `\nWhat was there is now ${restored.replaced}.` : '';
  if (json) printJson({ file: resolve(file), ...restored });
  else console.log(`Restored ${file}. ${inWords(restored)}${aside}`);
}

export function resetPassword(login: string, { data, json }: DataOptions): void {
  const db = new Database(existingDatabase(dataFolder(data)));
  try {
    const account = accountByLogin(db, login);
    if (!account) {
      const teachers = db.all<{ login: string }>`SELECT login FROM accounts WHERE rank != 'user'`;
      const known = `The instructors are: ${teachers.map((one) => one.login).join(', ') || 'none'}.`;
      throw new HotloopError('input', `Nobody signs in as ${login}. ${known}`);
    }
    const path = `classroom/links/${resetAccount(db, account)}/`;
    const advice = `Add this to the site's address, and open it within ${LINK_DAYS} days`;
    if (json) printJson({ path });
    else console.log(terminalText(`${advice}, to give ${account.name} a new password:\n${path}`));
  } finally {
    db.close();
  }
}
