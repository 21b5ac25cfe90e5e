/** One instruction of the swap in the lab's `lean`, and the state that it leaves. */
export interface Step {
  code: string;
  /** The value stack, from the bottom up. */
  stack: number[];
  spare?: number;
  /** What addresses 100 and 200 hold. */
  memory: [number, number];
  says: string;
}

export const STEPS: Step[] = [
  {
    code: 'local.get 0',
    stack: [100],
    memory: [7, 9],
    says: 'Push local 0, which is the pointer a.',
  },
  {
    code: 'i32.load 0',
    stack: [7],
    memory: [7, 9],
    says: 'Pop an address, and push what memory holds there. That is *a.',
  },
  {
    code: 'local.set 2',
    stack: [],
    spare: 7,
    memory: [7, 9],
    says: 'Pop it into local 2, the temporary of the swap.',
  },
  {
    code: 'local.get 0',
    stack: [100],
    spare: 7,
    memory: [7, 9],
    says: 'Push a again. It will wait there as the address for a store.',
  },
  {
    code: 'local.get 1',
    stack: [100, 200],
    spare: 7,
    memory: [7, 9],
    says: 'Push b on top of it.',
  },
  { code: 'i32.load 0', stack: [100, 9], spare: 7, memory: [7, 9], says: 'Replace b with *b.' },
  {
    code: 'i32.store 0',
    stack: [],
    spare: 7,
    memory: [9, 9],
    says: 'Pop a value and an address, and write the one to the other: *a = *b.',
  },
  {
    code: 'local.get 1',
    stack: [200],
    spare: 7,
    memory: [9, 9],
    says: 'Push b, the address for the second store.',
  },
  { code: 'local.get 2', stack: [200, 7], spare: 7, memory: [9, 9], says: 'Push the temporary.' },
  {
    code: 'i32.store 0',
    stack: [],
    spare: 7,
    memory: [9, 7],
    says: 'Store it. Ten lines, and only four touched memory: two loads and two stores.',
  },
];
