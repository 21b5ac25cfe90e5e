// Two threads increment one counter, a step at a time, in an order that the reader chooses.
export type Method = 'mutex' | 'cas' | 'add';
export type Name = 'A' | 'B';

export interface Thread {
  /** The line of the method that this thread will run next. */
  line: number;
  seen: number;
  done: number;
  wasted: number;
}

export interface World {
  value: number;
  holder?: Name;
  threads: Record<Name, Thread>;
}

export const LINES: Record<Method, string[]> = {
  mutex: ['lock', 'add 1', 'unlock'],
  cas: ['load', 'CAS'],
  add: ['fetch_add'],
};

export function newWorld(): World {
  const thread = (): Thread => ({ line: 0, seen: 0, done: 0, wasted: 0 });
  return { value: 0, threads: { A: thread(), B: thread() } };
}

/** Runs one line of one thread, and says what happened. */
export function step(world: World, method: Method, name: Name): string {
  const thread = world.threads[name];
  const increment = (): number => {
    thread.done++;
    return ++world.value;
  };
  const line = LINES[method][thread.line];

  if (line === 'lock' && world.holder) {
    thread.wasted++;
    return `${name} cannot go on until ${world.holder} unlocks.`;
  }
  if (line === 'CAS' && thread.seen !== world.value) {
    const expected = thread.seen;
    thread.seen = world.value;
    thread.wasted++;
    return `${name} expected ${expected} but found ${world.value}, and must try again.`;
  }

  thread.line = (thread.line + 1) % LINES[method].length;
  switch (line) {
    case 'lock':
      world.holder = name;
      return `${name} takes the lock.`;
    case 'unlock':
      world.holder = undefined;
      return `${name} lets go of the lock.`;
    case 'load':
      thread.seen = world.value;
      return `${name} sees ${thread.seen}, and will offer ${thread.seen + 1}.`;
    case 'CAS':
      return `${name} found ${thread.seen}, as it expected, and wrote ${increment()}.`;
    default:
      return `${name} makes it ${increment()}.`;
  }
}
