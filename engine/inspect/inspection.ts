// What the Compiler tab shows: the user's own functions, as assembly and as IR, and the remarks.
import { parseAssembly } from './assembly.ts';
import { parseIr } from './ir.ts';
import { demangle, shortName } from './names.ts';
import { parseRemarks, type Remark } from './remarks.ts';

export interface SourceLine {
  file: string;
  line: number;
}

export interface CodeLine {
  text: string;
  /** The user's line that this came from. Inlined library code has the line that called it. */
  source?: SourceLine;
}

export interface CompiledFunction {
  /** The same under any flags. */
  symbol: string;
  name: string;
  source: SourceLine;
  assembly: CodeLine[];
  ir: CodeLine[];
}

export interface Inspection {
  functions: CompiledFunction[];
  remarks: Remark[];
}

/** The compiler's output for one translation unit. */
export interface Unit {
  assembly: string;
  ir: string;
  log: string;
}

/** What runs the BENCHMARK macros and other static initialisers. */
const GENERATED = /^(_GLOBAL__|__cxx_global)/;

export function assembleInspection(
  units: Unit[],
  ownFiles: string[],
  names = new Map<string, string>(),
): Inspection {
  const readable = (lines: CodeLine[]): CodeLine[] =>
    lines.map((line) => ({ ...line, text: demangle(line.text, names) }));
  const functions = units.flatMap((unit) => {
    const assembly = parseAssembly(unit.assembly, ownFiles);
    return parseIr(unit.ir, ownFiles)
      .filter(({ symbol }) => !GENERATED.test(symbol))
      .map(({ symbol, source, lines }) => ({
        symbol,
        name: shortName(names.get(symbol) ?? symbol),
        source,
        assembly: readable(assembly.get(symbol) ?? []),
        ir: readable(lines),
      }));
  });
  const remarks = units.flatMap(({ log }) => parseRemarks(log, ownFiles, names));
  return {
    // An inline function of a header is compiled once for each file that uses it.
    functions: [...new Map(functions.map((one) => [one.symbol, one])).values()].sort(
      (a, b) => a.source.file.localeCompare(b.source.file) || a.source.line - b.source.line,
    ),
    remarks: [...new Map(remarks.map((one) => [JSON.stringify(one), one])).values()],
  };
}
