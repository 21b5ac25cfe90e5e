import { distance } from 'fastest-levenshtein';

/** A “Did you mean” sentence for the id nearest to `typed`, or a pointer to `hotloop list`. */
export function suggestId(typed: string, ids: string[]): string {
  const wanted = typed
    .slice(-100)
    .toLowerCase()
    .replace(/\.\w+$/, '');
  const nameOf = (id: string): string => id.replace(/^.*[/\\]/, '');
  // The name matters more than the chapter, which is easily misremembered or left out.
  const gap = (id: string): number => {
    const isPart = nameOf(wanted).length > 3 && nameOf(id).includes(nameOf(wanted));
    const edits = distance(nameOf(wanted), nameOf(id)) / nameOf(id).length;
    return (isPart ? edits / 4 : edits) + distance(wanted, id) / 1000;
  };
  const [nearest] = ids.toSorted((a, b) => gap(a) - gap(b));
  return nearest && gap(nearest) < 0.6
    ? `Did you mean ${nearest}?`
    : '`hotloop list` shows them all.';
}
