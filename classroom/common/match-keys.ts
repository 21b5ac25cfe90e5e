// Keys for comparing what people type.

/** Makes names, addresses and ids equal whatever their case, spacing or Unicode form. */
export const matchKey = (text: string): string =>
  text.normalize('NFKC').trim().replace(/\s+/g, ' ').toLowerCase();

/** Gives the same key for "Last, First" as for "First Last". */
export const nameKey = (name: string): string =>
  matchKey(name)
    .split(/[\s,]+/)
    .sort()
    .join(' ');
