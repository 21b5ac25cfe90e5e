// Two threads use one stack, a step at a time, in an order that the reader chooses.
export type Name = 'A' | 'B';

export interface Scene {
  lines: Record<Name, string[]>;
  /** The line that each thread will run next. A thread that is past its last line has finished. */
  at: Record<Name, number>;
  holds: Record<Name, string[]>;
  /** A description of the failure, once there has been one. */
  fault?: string;
  /** What the stack holds, from the top down. */
  contents(): string[];
  top(): string;
  /** Runs one line of one thread, and says what happened. */
  step(name: Name): string;
}

/** Both threads take jobs until there are none. */
function takingJobs(lines: string[]): Scene {
  const jobs = ['1', '2', '3'];
  const copied: Record<Name, string> = { A: '', B: '' };
  const scene: Scene = {
    lines: { A: lines, B: lines },
    at: { A: 0, B: 0 },
    holds: { A: [], B: [] },
    contents: () => jobs,
    top: () => 'top',
    step(name) {
      const line = lines[scene.at[name]];
      const [first] = jobs;
      if (first === undefined) {
        scene.at[name] = lines.length;
        if (line === 'top()' || line === 'pop()') {
          scene.fault = `${name} calls ${line} on an empty stack, which is undefined behaviour.`;
        }
        return `${name} finds the stack empty, and stops.`;
      }
      scene.at[name] = (scene.at[name] + 1) % lines.length;
      if (line === 'empty()') return `${name} hears that the stack is not empty.`;
      if (line !== 'pop()') copied[name] = first;
      if (line === 'top()') return `${name} copies job ${first}.`;

      jobs.shift();
      scene.holds[name].push(copied[name]);
      if (copied[name] !== first) {
        scene.fault = `${name} removes job ${first}, which nobody will run, and runs job ${copied[name]} again.`;
      }
      return `${name} removes job ${first}, and runs it.`;
    },
  };
  return scene;
}

/** A pops a node step by step. Each of B's steps is a whole operation. */
function recyclingNodes(isVersioned: boolean): Scene {
  const next = new Map<string, string | undefined>([
    ['X', 'Y'],
    ['Y', 'Z'],
  ]);
  let top = { node: 'X', version: 0 };
  let seen = top;
  let wanted = '';
  const shown = ({ node, version }: typeof top): string =>
    isVersioned ? `${node}, version ${version}` : node;
  const setTop = (node = ''): void => {
    top = { node, version: top.version + 1 };
  };

  function stepOfA(line: number): string {
    if (line === 0) {
      seen = top;
      return `A sees that the top is ${shown(seen)}.`;
    }
    if (line === 1) {
      wanted = next.get(seen.node) ?? '';
      return `A sees that after ${seen.node} comes ${wanted || 'nothing'}.`;
    }
    if (shown(seen) !== shown(top)) {
      scene.at.A = 0;
      return `A expected ${shown(seen)}. It finds ${shown(top)}, and starts again.`;
    }
    setTop(wanted);
    scene.holds.A.push(seen.node);
    if (scene.holds.B.includes(wanted)) {
      scene.fault = `A finds ${seen.node}, as it expected, and makes ${wanted} the top. But B holds ${wanted}, so the next pop gives it a second owner.`;
    }
    return `A finds ${shown(seen)}, as it expected, and takes it.`;
  }

  function stepOfB(line: number): string {
    if (line < 2) {
      const { node } = top;
      scene.holds.B.push(node);
      setTop(next.get(node));
      return `B takes ${node}.`;
    }
    const node = scene.holds.B.shift() ?? '';
    next.set(node, top.node);
    setTop(node);
    return `B has finished with ${node}, and puts it back.`;
  }

  const scene: Scene = {
    lines: { A: ['read top', 'read its next', 'CAS'], B: ['pop', 'pop', 'push the first'] },
    at: { A: 0, B: 0 },
    holds: { A: [], B: [] },
    contents() {
      const nodes: string[] = [];
      for (let node = top.node; node; node = next.get(node) ?? '') nodes.push(node);
      return nodes;
    },
    top: () => (isVersioned ? `top, version ${top.version}` : 'top'),
    step: (name) => (name === 'A' ? stepOfA : stepOfB)(scene.at[name]++),
  };
  return scene;
}

export const SCENES = {
  'three calls': (): Scene => takingJobs(['empty()', 'top()', 'pop()']),
  'one call': (): Scene => takingJobs(['try_pop()']),
  'bare CAS': (): Scene => recyclingNodes(false),
  'versioned CAS': (): Scene => recyclingNodes(true),
};

export type SceneName = keyof typeof SCENES;
