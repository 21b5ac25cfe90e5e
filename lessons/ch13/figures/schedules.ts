// A model of which worker runs which row. Handing a row out takes no time.

export const WORKERS = 4;
const LIGHT = 1;
const HEAVY = 5;
export const ROWS = Array.from({ length: 32 }, (_, row) => row);

/** What a row costs. */
export const PATTERNS: Record<string, (row: number) => number> = {
  'Every fourth': (row) => (row % 4 === 0 ? HEAVY : LIGHT),
  'All together': (row) => (row < ROWS.length / 4 ? HEAVY : LIGHT),
  None: () => (HEAVY + 3 * LIGHT) / 4,
};

/** Gives a free worker its next row, if there is one for it. */
type Take = (worker: number) => number | undefined;

function deal(ownerOf: (row: number) => number): number[][] {
  const owners = ROWS.map(ownerOf);
  return Array.from({ length: WORKERS }, (_, me) => ROWS.filter((row) => owners[row] === me));
}

function fixed(ownerOf: (row: number) => number): Take {
  const hands = deal(ownerOf);
  return (worker) => hands[worker]?.shift();
}

const band = (row: number): number => Math.floor((row * WORKERS) / ROWS.length);

export const SCHEMES: Record<string, () => Take> = {
  'Round-robin': () => fixed((row) => row % WORKERS),
  Bands: () => fixed(band),
  Random: () => fixed(() => Math.floor(Math.random() * WORKERS)),
  'Shared queue': () => {
    const queue = [...ROWS];
    return () => queue.shift();
  },
  Stealing: () => {
    const hands = deal(band);
    return (worker) => hands[worker]?.pop() ?? hands.find((hand) => hand.length > 0)?.shift();
  },
};

export interface Shift {
  rows: number[];
  end: number;
}

export function schedule(take: Take, cost: (row: number) => number): Shift[] {
  const shifts = Array.from({ length: WORKERS }, (): Shift => ({ rows: [], end: 0 }));
  const working = new Set(shifts);
  while (working.size > 0) {
    const free = [...working].reduce((one, other) => (other.end < one.end ? other : one));
    const row = take(shifts.indexOf(free));
    if (row === undefined) {
      working.delete(free);
    } else {
      free.rows.push(row);
      free.end += cost(row);
    }
  }
  return shifts;
}
