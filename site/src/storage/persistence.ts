import * as z from 'zod/mini';
import { StoredRecord } from './records.ts';

/** Firefox puts the question to the learner, so it is not asked on every page. */
const ASK_AGAIN_MS = 7 * 24 * 60 * 60 * 1000;

const lastAsked = new StoredRecord(
  'persistence',
  z.object({ version: z.literal(1), asked: z.number() }),
);

/** Asks the browser not to delete the site's storage by itself, unless it was asked lately. */
export async function requestPersistence(): Promise<'granted' | 'refused' | 'not-asked'> {
  if (Date.now() - (lastAsked.read()?.asked ?? 0) < ASK_AGAIN_MS) return 'not-asked';
  // A browser that stores nothing has nothing to keep, and the workbench says that already.
  if (!lastAsked.write({ version: 1, asked: Date.now() })) return 'not-asked';
  // WebKitGTK has no `navigator.storage`, and nor has a page that is served over plain HTTP.
  const isGranted = await navigator.storage?.persist().catch(() => false);
  return isGranted ? 'granted' : 'refused';
}
