import * as z from 'zod/mini';
import { StoredRecord } from './records.ts';
import { sharedShape } from './schemas.ts';

const PREFIX = 'playground/';

export const savedSchema = z.object({
  version: z.literal(1),
  /** In milliseconds since 1970. */
  changed: z.number(),
  ...sharedShape,
  /** When project-data.ts last stored the data files, which tells other tabs to read them again. */
  dataChanged: z.optional(z.number()),
});

export type SavedProject = z.infer<typeof savedSchema>;

/** Each project of the playground has a record of its own, so that none can overwrite another. */
export function savedProject(id: string): StoredRecord<SavedProject> {
  return new StoredRecord(PREFIX + id, savedSchema);
}

/** Every saved project, with the most recently changed first. */
export function savedProjects(): (SavedProject & { id: string })[] {
  return StoredRecord.namesUnder(PREFIX)
    .flatMap((id) => {
      const saved = savedProject(id).read();
      return saved ? [{ ...saved, id }] : [];
    })
    .sort((a, b) => b.changed - a.changed);
}
