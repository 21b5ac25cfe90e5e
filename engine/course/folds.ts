/** A region of a lab that the editor folds away. Lines count from 1 and include both markers. */
export interface Fold {
  title: string;
  start: number;
  end: number;
}

/** Finds the regions from `// region: Title` to `// endregion`. They do not nest. */
export function findFolds(source: string): Fold[] {
  const folds: Fold[] = [];
  let open: Omit<Fold, 'end'> | undefined;
  for (const [index, line] of source.split('\n').entries()) {
    const title = line.match(/^\s*\/\/ region: (.+)/)?.[1];
    if (title) {
      open = { title: title.trim(), start: index + 1 };
    } else if (open && /^\s*\/\/ endregion\b/.test(line)) {
      folds.push({ ...open, end: index + 1 });
      open = undefined;
    }
  }
  return folds;
}

/** The number of lines that the editor shows while every region is folded. */
export function visibleLines(source: string): number {
  const folded = findFolds(source).reduce((sum, { start, end }) => sum + end - start, 0);
  return source.trimEnd().split('\n').length - folded;
}
