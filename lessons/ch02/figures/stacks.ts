/** A call stack, outermost function first, and how many samples found it. */
export interface Stack {
  frames: string[];
  samples: number;
}

/** One box of a flame graph. `start` and `samples` are both counted in samples. */
export interface Box {
  name: string;
  depth: number;
  start: number;
  samples: number;
}

/** The sort's private functions recurse a dozen deep, which says nothing about our program. */
function mergeSortFrames(frames: string[]): string[] {
  return frames
    .map((name) => (name.startsWith('std::__') ? 'std::sort' : name))
    .filter((name, i, all) => name !== all[i - 1]);
}

/** Reads perf's folded lines, such as `12 main;sort;compare`, and drops the callers of `root`. */
export function readStacks(folded: string, root: string): Stack[] {
  return [...folded.matchAll(/^(\d+) (.+)$/gm)].flatMap(([, count, names = '']) => {
    const frames = names.split(';');
    const from = frames.indexOf(root);
    if (from < 0) return [];
    return [{ frames: mergeSortFrames(frames.slice(from)), samples: Number(count) }];
  });
}

export function samplesOf(stacks: Stack[]): number {
  return stacks.reduce((sum, { samples }) => sum + samples, 0);
}

/** Puts each function on top of its caller, the widest first. */
export function layOut(stacks: Stack[], depth = 0, start = 0): Box[] {
  const groups = [...Map.groupBy(stacks, ({ frames }) => frames[depth])];
  const boxes: Box[] = [];
  let next = start;
  for (const [name, group] of groups.sort(([, a], [, b]) => samplesOf(b) - samplesOf(a))) {
    if (name === undefined) continue;
    const samples = samplesOf(group);
    boxes.push({ name, depth, start: next, samples }, ...layOut(group, depth + 1, next));
    next += samples;
  }
  return boxes;
}
