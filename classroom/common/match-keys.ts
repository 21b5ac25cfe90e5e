// Keys for comparing what people type.

/** For comparing names, addresses and ids however they were typed. */
export const matchKey = (text: string): string =>
  text.normalize('NFKC').trim().replace(/\s+/g, ' ').toLowerCase();

/** The same for "Last, First" as for "First Last". */
export const nameKey = (name: string): string =>
  matchKey(name)
    .split(/[\s,]+/)
    .sort()
    .join(' ');
