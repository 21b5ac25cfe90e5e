// Looking after a classroom from the server's own terminal.
import { resolve } from 'node:path';
import { LINK_DAYS } from '../../classroom/people/links.ts';
import { makePasswordLink } from '../../classroom/reset-password.ts';
import { backUp, type Contents, restore as restoreFrom } from '../../classroom/store/backup.ts';
import { dataFolder } from '../../classroom/store/folder.ts';
import { terminalText } from '../../engine/report/terminal.ts';
import { printJson } from '../print/output.ts';

export interface DataOptions {
  data?: string;
  json?: boolean;
}

const describeContents = ({ classes, submissions }: Contents): string =>
  `Classes: ${classes}. Submissions: ${submissions}.`;

export function backup(file: string, { data, json }: DataOptions): void {
  const contents = backUp(dataFolder(data), resolve(file));
  if (json) printJson({ file: resolve(file), ...contents });
  else
    console.log(
      `Wrote ${file}. ${describeContents(contents)} It holds marks and links: keep it private.`,
    );
}

export function restore(file: string, { data, json }: DataOptions): void {
  const restored = restoreFrom(dataFolder(data), resolve(file));
  const aside = restored.replaced ? `\nWhat was there is now ${restored.replaced}.` : '';
  if (json) printJson({ file: resolve(file), ...restored });
  else console.log(`Restored ${file}. ${describeContents(restored)}${aside}`);
}

export function resetPassword(login: string, { data, json }: DataOptions): void {
  const { name, path } = makePasswordLink(dataFolder(data), login);
  const advice = `Add this to the site's address, and open it within ${LINK_DAYS} days`;
  if (json) printJson({ path });
  else console.log(terminalText(`${advice}, to give ${name} a new password:\n${path}`));
}
