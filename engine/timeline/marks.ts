import type { Project } from '../source/project.ts';

const INCLUDE = /^[ \t]*#[ \t]*include[ \t]*[<"]hotloop_timeline\.h[>"]/m;

export function hasMarks({ files }: Project): boolean {
  return files.some(({ text }) => INCLUDE.test(text));
}
