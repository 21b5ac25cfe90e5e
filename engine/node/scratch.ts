import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onExit } from 'signal-exit';

/** Gives `use` an empty folder, which is removed afterwards, even if the process is interrupted. */
export async function withScratch<Result>(
  use: (folder: string) => Promise<Result>,
): Promise<Result> {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'hotloop-')));
  const remove = (): void => rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
  // This exit hook runs last, so that a program has been killed before its folder is removed.
  const forget = onExit(remove, { alwaysLast: true });
  try {
    return await use(folder);
  } finally {
    forget();
    remove();
  }
}
