// What the Compiler tab shows: the user's own functions, as assembly and as IR, and the remarks.
import { parseAssembly } from './assembly.ts';
import { parseIr } from './ir.ts';
import { demangle, mangledNames } from './names.ts';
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
  /** The mangled name, which is the same under any flags. */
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

/** The generated functions that run the BENCHMARK macros and other static initialisers. */
const GENERATED = /^_?(_GLOBAL__|__cxx_global|_Z41__static_initialization)/;

/** The inspection of one translation unit, with its names still mangled. */
export function inspectWasmUnit({ assembly, ir, log }: Unit, ownFiles: string[]): Inspection {
  const instructions = parseAssembly(assembly, ownFiles);
  return {
    functions: parseIr(ir, ownFiles).map(({ symbol, source, lines }) => {
      return { symbol, name: symbol, source, assembly: instructions.get(symbol) ?? [], ir: lines };
    }),
    remarks: parseRemarks(log, ownFiles),
  };
}

/** Joins the units' inspections, and demangles their names with `filter`, which runs c++filt. */
export async function joinInspections(
  parts: Inspection[],
  filter: (mangled: string[]) => Promise<string[]>,
): Promise<Inspection> {
  const joined = {
    functions: parts.flatMap((part) => part.functions).filter((one) => !GENERATED.test(one.symbol)),
    remarks: parts.flatMap((part) => part.remarks),
  };
  const mangled = mangledNames(joined);
  const filtered = await filter(mangled);
  const names = new Map(mangled.map((name, i) => [name, filtered[i] || name]));
  const readable = (lines: CodeLine[]): CodeLine[] =>
    lines.map((line) => ({ ...line, text: demangle(line.text, names) }));

  const functions = joined.functions.map((one) => ({
    ...one,
    name: demangle(one.symbol, names),
    assembly: readable(one.assembly),
    ir: readable(one.ir),
  }));
  const remarks = joined.remarks.map((one) => ({
    ...one,
    message: demangle(one.message, names),
    caller: one.caller && demangle(one.caller, names),
  }));
  return {
    // An inline function of a header is compiled once for each file that uses it.
    functions: [...new Map(functions.map((one) => [one.symbol, one])).values()].sort(
      (a, b) => a.source.file.localeCompare(b.source.file) || a.source.line - b.source.line,
    ),
    remarks: [...new Map(remarks.map((one) => [JSON.stringify(one), one])).values()],
  };
}
