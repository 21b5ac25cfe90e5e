// A playground project's data files. They are in IndexedDB, because local storage has room for only
// a few megabytes, and all of the learner's other work is there.
import { createStore, del, get, set } from 'idb-keyval';
import type { DataFile } from '../../../engine/source/inputs.ts';

const store = createStore('hotloop-playground', 'data');

/** Resolves to no files if storage is blocked. The project's record still names them. */
export async function readProjectData(id: string): Promise<DataFile[]> {
  try {
    return (await get<DataFile[]>(id, store)) ?? [];
  } catch {
    return [];
  }
}

export async function writeProjectData(id: string, data: DataFile[] = []): Promise<void> {
  await (data.length > 0 ? set(id, data, store) : del(id, store));
}
