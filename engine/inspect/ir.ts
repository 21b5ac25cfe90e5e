import { projectPath } from '../source/project.ts';
import type { CodeLine, SourceLine } from './inspection.ts';

export interface IrFunction {
  symbol: string;
  source: SourceLine;
  lines: CodeLine[];
}

/** LLVM writes each byte that is not plain ASCII as a backslash and two hexadecimal digits. */
export function unescaped(text: string): string {
  return decodeURIComponent(text.replaceAll('%', '%25').replace(/\\([0-9A-F]{2})/g, '%$1'));
}

/** Finds the user's line for a piece of debug metadata, walking out through inlined calls. */
function lineFinder(text: string, ownFiles: string[]): (id?: string) => SourceLine | undefined {
  const nodes = new Map([...text.matchAll(/^!(\d+) = (.*)$/gm)].map(([, id, node]) => [id, node]));
  const field = (id: string | undefined, name: string): string | undefined =>
    nodes.get(id)?.match(new RegExp(`\\b${name}: !?(\\d+)`))?.[1];
  const fileOf = (id: string | undefined): string => {
    const file = nodes.get(field(id, 'file') ?? field(field(id, 'scope'), 'file'));
    return projectPath(unescaped(file?.match(/filename: "(.*?)"/)?.[1] ?? ''));
  };
  return (start) => {
    for (let id = start; id !== undefined; id = field(id, 'inlinedAt')) {
      const [file, line] = [fileOf(id), Number(field(id, 'line'))];
      if (line > 0 && ownFiles.includes(file)) return { file, line };
    }
    return undefined;
  };
}

/** The functions that are defined in the user's own files, without the metadata. */
export function parseIr(text: string, ownFiles: string[]): IrFunction[] {
  const find = lineFinder(text, ownFiles);
  const sourceOf = (line: string): SourceLine | undefined => find(line.match(/!dbg !(\d+)/)?.[1]);
  return [...text.matchAll(/^define .*?@"?([^\s"(]+)"?\([\s\S]*?^\}/gm)].flatMap(
    ([body, symbol]) => {
      const lines = body.split('\n').filter((line) => line.trim() !== '');
      const source = sourceOf(lines[0] ?? '');
      if (!symbol || !source) return [];
      const plain = (line: string): string =>
        line.replace(/,? ![\w.]+ !\d+| #\d+|\s+; preds.*/g, '');
      return [
        { symbol, source, lines: lines.map((l) => ({ text: plain(l), source: sourceOf(l) })) },
      ];
    },
  );
}
