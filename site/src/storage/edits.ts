import * as z from 'zod/mini';
import { StoredRecord } from './records.ts';
import { filesSchema } from './schemas.ts';

export const editSchema = z.object({ version: z.literal(1), files: filesSchema });

/** A learner's edits to one lab. There is no record while the lab is unedited. */
export function labEdit(id: string): StoredRecord<z.infer<typeof editSchema>> {
  return new StoredRecord(`lab/${id}`, editSchema);
}
