// Finds the documents that are most like a given one, without comparing it with all of them.

export interface Document {
  /** Two documents of one owner never match. */
  owner: string;
  /** Documents of one shape are alike in full, however short. See `fingerprints`. */
  shape: string;
  /** The fingerprints that are not in the starter. */
  prints: Set<number>;
}

/** The similarity from which a match is shown to staff. */
export const FLAGGED = 0.6;
/** A shorter document counts as this long, since a few lines are often alike by chance. */
const MIN_PRINTS = 20;
/** The index keeps this many holders of a fingerprint, so a common one costs no more than a rare one. */
const HOLDERS_KEPT = 16;
/** How many of the documents that the index suggests are compared in full. */
const CANDIDATES = 8;

/** The share of the shorter document that is also in the other, so padding hides nothing. */
export function similarity(a: Set<number>, b: Set<number>): number {
  return a.intersection(b).size / Math.max(Math.min(a.size, b.size), MIN_PRINTS);
}

export class FingerprintIndex<Own extends Document> {
  readonly #holders = new Map<number, Own[]>();
  readonly #byShape: Map<string, Own[]>;

  constructor(documents: Own[]) {
    this.#byShape = Map.groupBy(documents, ({ shape }) => shape);
    for (const document of documents) {
      for (const print of document.prints) {
        const holders = this.#holders.get(print) ?? [];
        if (holders.length < HOLDERS_KEPT) holders.push(document);
        this.#holders.set(print, holders);
      }
    }
  }

  /** The most similar document of another owner, if any is similar enough to flag. */
  nearest({ owner, shape, prints }: Document): { document: Own; similarity: number } | undefined {
    const twin = this.#byShape.get(shape)?.find((other) => other.owner !== owner);
    if (twin) return { document: twin, similarity: 1 };
    const votes = new Map<Own, number>();
    for (const print of prints) {
      const holders = this.#holders.get(print) ?? [];
      for (const holder of holders) {
        // A rare fingerprint is the better evidence.
        if (holder.owner !== owner)
          votes.set(holder, (votes.get(holder) ?? 0) + 1 / holders.length);
      }
    }
    return [...votes]
      .sort(([, a], [, b]) => b - a)
      .slice(0, CANDIDATES)
      .map(([document]) => ({ document, similarity: similarity(prints, document.prints) }))
      .sort((a, b) => b.similarity - a.similarity)
      .find((match) => match.similarity >= FLAGGED);
  }
}
