// An edit that a lesson suggests: `wasm-kernels/edits/ch06/amdahl.unfair.diff`. It is a diff with no
// line numbers, so that it outlives other changes to its lab. Each line starts with `-`, `+` or a
// space, and a line of `@@` goes between two places in the file.

import { HotloopError } from '../errors.ts';
import type { Project } from '../source/project.ts';

export interface EditLine {
  sign: ' ' | '-' | '+';
  text: string;
}

export interface Edit {
  /** What to call it in an error. */
  file: string;
  hunks: EditLine[][];
}

export function parseEdit(file: string, diff: string): Edit {
  const hunks: EditLine[][] = [[]];
  for (const [index, line] of diff.trimEnd().split('\n').entries()) {
    const sign = line[0] ?? ' ';
    if (line.startsWith('@@')) {
      hunks.push([]);
    } else if (sign === ' ' || sign === '-' || sign === '+') {
      hunks.at(-1)?.push({ sign, text: line.slice(1) });
    } else {
      const message = 'Each line of an edit starts with -, + or a space, or is @@.';
      throw new HotloopError('input', message, { file, line: index + 1 });
    }
  }
  return { file, hunks: hunks.filter((hunk) => hunk.length > 0) };
}

/** The lines of a hunk as they are before the edit, without `+`, or after it, without `-`. */
const side = (hunk: EditLine[], without: '+' | '-'): string[] =>
  hunk.filter(({ sign }) => sign !== without).map(({ text }) => text);

export function applyEdit(project: Project, { file, hunks }: Edit): Project {
  const [first, ...others] = project.files;
  if (!first) return project;
  const lines = first.text.split('\n');
  for (const hunk of hunks) {
    const old = side(hunk, '+');
    const places = [...lines.keys()].filter((at) => old.every((one, i) => lines[at + i] === one));
    const [at] = places;
    if (at === undefined || places.length > 1) {
      const [finding, advice] =
        at === undefined
          ? ['are not in', 'Copy them again']
          : ['occur more than once in', 'Add a line that stays, starting with a space'];
      const message = `The lines from “${old[0]?.trim() ?? ''}” ${finding} ${first.name}. ${advice}.`;
      throw new HotloopError('input', message, { file });
    }
    lines.splice(at, old.length, ...side(hunk, '-'));
  }
  return { ...project, files: [{ ...first, text: lines.join('\n') }, ...others] };
}
