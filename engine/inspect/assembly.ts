import { projectPath } from '../source/project.ts';
import type { CodeLine, SourceLine } from './inspection.ts';

/** The comment on a `.loc` reads `header:12:3 @[ caller:40:5 ]`, from the innermost call out. */
function ownLine(comment: string, ownFiles: string[]): SourceLine | undefined {
  return comment
    .split(' @[ ')
    .map((frame) => frame.match(/^(.*?):(\d+)(?::\d+)?[ \]]*$/))
    .map((match) => ({ file: projectPath(match?.[1] ?? ''), line: Number(match?.[2]) }))
    .find(({ file, line }) => line > 0 && ownFiles.includes(file));
}

/** Each function's instructions, by symbol, indented to show the blocks and loops. */
export function parseAssembly(text: string, ownFiles: string[]): Map<string, CodeLine[]> {
  const functions = new Map<string, CodeLine[]>();
  let lines: CodeLine[] | undefined;
  let source: SourceLine | undefined;
  let depth = 0;
  for (const raw of text.split('\n')) {
    const symbol = raw.match(/^"?([^\s"]+)"?:\s+# @/)?.[1];
    if (symbol) {
      [lines, source, depth] = [[], undefined, 0];
      functions.set(symbol, lines);
    }
    const [instruction = '', ...comments] = raw.split(/\s#\s?/).map((part) => part.trim());
    const comment = comments.join(' ');
    if (instruction.startsWith('.loc\t')) source = ownLine(comment, ownFiles);
    if (instruction === 'end_function') lines = undefined;
    if (!lines || !/^\t[a-z]/.test(raw)) continue;

    if (/^(end_|else|catch|delegate)/.test(instruction)) depth = Math.max(depth - 1, 0);
    const label = comment.match(/(?:(?:up|down) to )?label\d+/)?.[0];
    const code = instruction.replace(/\s+/g, ' ') + (label ? `  # ${label}` : '');
    lines.push({ text: '  '.repeat(depth) + code, source });
    if (/^(block|loop|try|if|else|catch(_all)?)(\s|$)/.test(instruction)) depth++;
  }
  return functions;
}
