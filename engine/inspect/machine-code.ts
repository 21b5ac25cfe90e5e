// The assembly that GCC or Clang writes for a real processor, with -S -g.
import { projectPath } from '../source/project.ts';
import type { CodeLine, CompiledFunction, SourceLine } from './inspection.ts';

/** `.file 1 "a.cpp"`, or with a folder before the name. */
const FILE = /^\s*\.file\s+(\d+)\s+"((?:\\.|[^"\\])*)"(?:\s+"((?:\\.|[^"\\])*)")?/;
const LABEL = /^"?([\w.$]+)"?:/;
/** On macOS a local label has no dot, and every symbol gains an underscore. */
const LOCAL_LABEL = /\.L\w+|\bL(?:BB|tmp|func|loh|exception)\w+/g;

function unescaped(text: string): string {
  const bytes = text.replaceAll('%', '%25').replace(/\\(\d{3})/g, (_, octal: string) => {
    return `%${Number.parseInt(octal, 8).toString(16)}`;
  });
  try {
    return decodeURIComponent(bytes);
  } catch {
    return text;
  }
}

function withoutUnusedLabels(lines: CodeLine[]): CodeLine[] {
  const isLabel = ({ text }: CodeLine): boolean => text.endsWith(':');
  const used = new Set(
    lines.flatMap((line) => (isLabel(line) ? [] : line.text.match(LOCAL_LABEL))),
  );
  return lines.filter((line) => !isLabel(line) || used.has(line.text.slice(0, -1)));
}

/** The functions that begin in the user's own files. Their names are still mangled. */
export function parseMachineCode(text: string, ownFiles: string[]): CompiledFunction[] {
  const files = new Map<string, string>();
  const functions: CompiledFunction[] = [];
  let symbol: string | undefined;
  let lines: CodeLine[] = [];
  let first: SourceLine | undefined;
  let source: SourceLine | undefined;

  for (const raw of text.split('\n')) {
    const [, number, folder = '', name = folder] = raw.match(FILE) ?? [];
    if (number) files.set(number, name.startsWith('/') ? name : projectPath(unescaped(name)));
    const [, fileNumber = '', line] = raw.match(/^\s*\.loc\s+(\d+)\s+(\d+)/) ?? [];
    const label = raw.match(LABEL)?.[1];

    if (label && !label.match(LOCAL_LABEL)) {
      [symbol, lines, first, source] = [label.replace(/^__Z/, '_Z'), [], undefined, undefined];
    } else if (label) {
      lines.push({ text: `${label}:` });
    } else if (line) {
      const place = { file: files.get(fileNumber) ?? '', line: Number(line) };
      first ??= place;
      // Code inlined from a library stays with the user's line that came before it.
      if (place.line > 0 && ownFiles.includes(place.file)) source = place;
    } else if (/^\s*\.cfi_endproc/.test(raw)) {
      if (symbol && first && ownFiles.includes(first.file)) {
        const assembly = withoutUnusedLabels(lines);
        functions.push({ symbol, name: symbol, source: first, assembly, ir: [] });
      }
      symbol = undefined;
    } else if (/^\s+[a-z]/.test(raw)) {
      const code = raw.replace(/\s(#+ |\/\/|; ).*/, '').replace(/\b__Z/g, '_Z');
      lines.push({ text: `  ${code.trim().replace(/\s+/g, ' ')}`, source });
    }
  }
  return functions;
}
