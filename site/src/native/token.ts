// `hotloop serve --native` prints a link that ends in #native=TOKEN. Every page takes the token out
// of its address, so that it is not shared by accident, and keeps it for the other pages and tabs.
import * as z from 'zod/mini';
import { StoredRecord } from '../storage/records.ts';

const record = new StoredRecord('native', z.object({ version: z.literal(1), token: z.string() }));
const listeners = new Set<() => void>();
const changed = (): void => {
  for (const listener of listeners) listener();
};

function takeFromAddress(): void {
  const token = location.hash.match(/^#native=([\w-]{1,100})$/)?.[1];
  if (!token) return;
  history.replaceState(null, '', location.pathname + location.search);
  record.write({ version: 1, token });
  changed();
}

takeFromAddress();
addEventListener('hashchange', takeFromAddress);
record.watch(changed);

export function nativeToken(): string | undefined {
  return record.read()?.token;
}

export function forgetNativeToken(): void {
  record.write(undefined);
  changed();
}

/** Calls `show` now, and whenever the token comes or goes. */
export function watchNativeToken(show: () => void): void {
  listeners.add(show);
  show();
}
