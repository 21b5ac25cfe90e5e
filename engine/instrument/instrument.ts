// Inserts calls to wasm-kernels/runtime/explain/hooks.cpp into optimised IR. They are added after
// the optimiser has finished, so the code that is counted is the code that is timed.
import {
  type Block,
  bareValue,
  bytesOf,
  type Call,
  findFunclets,
  type Instruction,
  locationOf,
  NO_FUNCLET,
  operands,
  parseBlocks,
  parseCall,
  successors,
  withoutMetadata,
} from './ir.ts';
import { NO_LINE, type Place, PlaceFinder, type Rows } from './rows.ts';

const DECLARATIONS = `
@hotloop_site = external thread_local(localexec) global i32
declare void @hotloop_execute(i32, i32) nounwind
declare void @hotloop_branch(i32, i32, i32) nounwind
declare void @hotloop_read(i32, ptr, i64) nounwind
declare void @hotloop_write(i32, ptr, i64) nounwind
declare void @hotloop_read_range(i32, ptr, i64) nounwind
declare void @hotloop_write_range(i32, ptr, i64) nounwind
declare ptr @hotloop_before_atomic(ptr) nounwind
declare void @hotloop_after_atomic(i32, ptr, i64, ptr, i32, i1 zeroext, i1 zeroext, i1 zeroext) nounwind
declare void @hotloop_fence(i32) nounwind
declare void @hotloop_before_free(ptr) nounwind
declare i32 @hotloop_memcmp(ptr, ptr, i64) nounwind
declare ptr @hotloop_memchr(ptr, i32, i64) nounwind
declare i64 @hotloop_strlen(ptr) nounwind
`;

/** Memory orders as bits: 1 is acquire, and 2 is release. */
const ORDERS: Record<string, number> = { acquire: 1, release: 2, acq_rel: 3, seq_cst: 3 };
const ORDER_WORDS =
  /( syncscope\(".*?"\))?( (unordered|monotonic|acquire|release|acq_rel|seq_cst))+$/;

/** Instructions that must come first in their block. */
const OPENERS = ['phi', 'catchpad', 'cleanuppad', 'catchswitch'];
/** Instructions that cost a processor nothing, or are folded into an address. */
const FREE = [
  ...OPENERS,
  ...['alloca', 'bitcast', 'freeze', 'trunc', 'zext', 'sext', 'ptrtoint', 'inttoptr'],
  ...['extractvalue', 'insertvalue', 'unreachable'],
];
const MARKER = /^@llvm\.(lifetime|assume|invariant|threadlocal|experimental\.noalias)/;
const FREES = /^@(free|_Zd[la]Pv\w*)$/;
const REPLACED: Record<string, string> = {
  '@memcmp': '@hotloop_memcmp',
  '@bcmp': '@hotloop_memcmp',
  '@memchr': '@hotloop_memchr',
  '@strlen': '@hotloop_strlen',
};
/** A larger switch is predicted by its value, though several values may go to one place. */
const MAX_CASES = 64;

interface Atomic {
  pointer: string;
  bytes: number | string;
  /**
   * `reads`, `order` and `wrote` are IR values. A compare-exchange knows the last two afterwards.
   */
  reads: string;
  outcome(): { order: string; wrote: string };
  takesLine: boolean;
}

function isOperation(instruction: Instruction, call: Call | undefined): boolean {
  const { opcode, rest } = instruction;
  if (opcode === 'call') return call !== undefined && !MARKER.test(call.callee);
  if (opcode === 'br') return !rest.startsWith('label');
  return !FREE.includes(opcode);
}

/** Rewrites one function's body with the hooks added. */
class Rewriter {
  readonly #places: PlaceFinder;
  readonly #output: string[] = [];
  /** The operations since the last call, by site. */
  readonly #operations = new Map<string, number>();
  readonly #own: Place;
  #values = 0;
  #branches = 0;
  #bundle = '';
  #site = '';

  constructor(places: PlaceFinder, header: string) {
    this.#places = places;
    this.#own = places.find(locationOf(header));
  }

  rewrite(body: string): string {
    const blocks = parseBlocks(body);
    for (const [block, [pad, ...others]] of findFunclets(blocks)) {
      if (block.label !== undefined) this.#output.push(`${block.label}:`);
      if (block === blocks[0]) this.#findCaller();
      this.#bundle = pad === NO_FUNCLET ? '' : ` [ "funclet"(token ${pad}) ]`;
      // A block that several handlers share has no single pad for its calls to name, so it gets no
      // hooks.
      if (pad && others.length === 0) this.#rewriteBlock(block);
      else this.#output.push(...block.instructions.map(({ text }) => text));
    }
    return this.#output.filter((line) => !/\(metadata /.test(line)).join('\n');
  }

  /** Code with no line of the user's runs on behalf of the line that called it. */
  #findCaller(): void {
    const caller = this.#value('load i32, ptr @hotloop_site');
    this.#output.push(`%hotloop.caller = and i32 ${caller}, 65535`);
  }

  #rewriteBlock({ instructions }: Block): void {
    const exact = instructions.find(({ location }) => !this.#places.hasNoLine(location));
    let place = exact ? this.#places.find(exact.location) : this.#own;
    let current: Place | undefined;
    for (const instruction of instructions) {
      const { opcode, location, text } = instruction;
      if (OPENERS.includes(opcode)) {
        this.#output.push(text);
        continue;
      }
      if (!this.#places.hasNoLine(location)) place = this.#places.find(location);
      if (current?.line !== place.line || current.function !== place.function) {
        this.#site = this.#siteOf(place);
        current = place;
      }
      const call = parseCall(instruction);
      if (isOperation(instruction, call)) {
        this.#operations.set(this.#site, (this.#operations.get(this.#site) ?? 0) + 1);
      }
      // A call may start or end the counting, so the operations so far are reported before it.
      const leaves = call !== undefined && !call.callee.startsWith('@llvm.');
      if (leaves || instruction === instructions.at(-1)) this.#countOperations();
      if (call) this.#rewriteCall(instruction, call);
      else this.#rewriteOther(instruction);
    }
  }

  #siteOf(place: Place): string {
    const site = (place.function << 16) | place.line;
    return place.line === NO_LINE ? this.#value(`or i32 %hotloop.caller, ${site}`) : `${site}`;
  }

  #countOperations(): void {
    for (const [site, count] of this.#operations)
      this.#hook('execute', `i32 ${site}, i32 ${count}`);
    this.#operations.clear();
  }

  #rewriteCall({ text }: Instruction, { callee, values }: Call): void {
    const [first = '', second = '', third = ''] = values;
    if (/^@llvm\.mem(cpy|move|set)\./.test(callee)) {
      const bytes = callee.endsWith('i32') ? this.#value(`zext i32 ${third} to i64`) : third;
      if (!callee.includes('memset')) this.#access('read_range', `ptr ${second}`, bytes);
      this.#access('write_range', `ptr ${first}`, bytes);
    } else if (!callee.startsWith('@llvm.')) {
      if (callee.startsWith('%')) this.#branch(`ptrtoint ptr ${callee} to i32`);
      if (FREES.test(callee)) this.#hook('before_free', `ptr ${first}`);
      this.#output.push(`store i32 ${this.#site}, ptr @hotloop_site`);
    }

    if (/^@__atomic_(load|store|exchange|compare_exchange)$/.test(callee) && /\bcall /.test(text)) {
      // An atomic too large for an instruction is behind a lock, and so ordered whatever it asks.
      const takesLine = callee !== '@__atomic_load';
      const outcome = () => ({ order: `${ORDERS.seq_cst}`, wrote: `${takesLine}` });
      this.#atomic(text, {
        pointer: `ptr ${second}`,
        bytes: first,
        reads: 'true',
        outcome,
        takesLine,
      });
    } else {
      this.#output.push(text.replace(`${callee}(`, () => `${REPLACED[callee] ?? callee}(`));
    }
  }

  #rewriteOther(instruction: Instruction): void {
    const { opcode, rest, text } = instruction;
    const isAtomic = ['atomicrmw', 'cmpxchg'].includes(opcode) || rest.startsWith('atomic ');
    if (isAtomic) {
      this.#atomic(text, this.#describeAtomic(instruction));
      return;
    }
    if (opcode === 'load' || opcode === 'store') {
      const [value = '', pointer = ''] = operands(rest.replace(/^volatile /, ''));
      this.#access(opcode === 'load' ? 'read' : 'write', pointer, bytesOf(value));
    } else if (opcode === 'fence' && !rest.includes('singlethread')) {
      this.#hook('fence', `i32 ${ORDERS[rest]}`);
    } else if (opcode === 'br' && rest.startsWith('i1 ')) {
      this.#branch(`zext ${operands(rest)[0]} to i32`);
    } else if (opcode === 'switch') {
      this.#switch(instruction);
    }
    this.#output.push(text);
  }

  #describeAtomic({ opcode, rest, result }: Instruction): Atomic {
    const all = operands(rest.replace(/^((atomic|weak|volatile) )+/, '')).slice(0, -1);
    const words = all.at(-1)?.match(ORDER_WORDS)?.[0].split(' ') ?? [];
    const orderAt = (index: number): string => `${ORDERS[words.at(index) ?? ''] ?? 0}`;
    const [first = '', second = ''] = all.map((operand) => operand.replace(ORDER_WORDS, ''));
    const takesLine = opcode !== 'load';
    const usual = {
      takesLine,
      reads: `${opcode !== 'store'}`,
      outcome: () => ({ order: orderAt(-1), wrote: `${takesLine}` }),
    };
    if (opcode === 'load' || opcode === 'store') {
      return { ...usual, pointer: second, bytes: bytesOf(first) };
    }
    const pointer = `ptr ${bareValue(first)}`;
    if (opcode === 'atomicrmw') return { ...usual, pointer, bytes: bytesOf(second) };
    const outcome = (): ReturnType<Atomic['outcome']> => {
      const wrote = this.#value(`extractvalue { ${second.split(' ')[0]}, i1 } ${result}, 1`);
      const order = this.#value(`select i1 ${wrote}, i32 ${orderAt(-2)}, i32 ${orderAt(-1)}`);
      return { order, wrote };
    };
    return { ...usual, pointer, bytes: bytesOf(second), outcome };
  }

  #atomic(text: string, { pointer, bytes, reads, outcome, takesLine }: Atomic): void {
    const held = this.#value(`call ptr @hotloop_before_atomic(${pointer})${this.#bundle}`);
    this.#output.push(text);
    const { order, wrote } = outcome();
    const flags = [reads, wrote, takesLine].map((flag) => `i1 zeroext ${flag}`).join(', ');
    const where = `i32 ${this.#site}, ${pointer}, i64 ${bytes}`;
    this.#hook('after_atomic', `${where}, ptr ${held}, i32 ${order}, ${flags}`);
  }

  #switch(instruction: Instruction): void {
    const [tested = ''] = operands(instruction.rest);
    const targets = successors(instruction);
    const cases = [...instruction.rest.matchAll(/i\d+ (-?\d+|true|false), label/g)];
    if (cases.length > MAX_CASES) {
      const bytes = bytesOf(tested);
      this.#branch(`${bytes < 4 ? 'zext' : bytes > 4 ? 'trunc' : 'bitcast'} ${tested} to i32`);
      return;
    }
    let outcome = '0';
    const constant = /^i\d+ [^%]/.test(tested) ? 1 : 0;
    for (const [index, [, value]] of cases.slice(constant).entries()) {
      const matches = this.#value(`icmp eq ${tested}, ${value}`);
      const target = targets.indexOf(targets[index + 1] ?? '');
      outcome = this.#value(`select i1 ${matches}, i32 ${target}, i32 ${outcome}`);
    }
    this.#branch(`add i32 ${outcome}, 0`);
  }

  #branch(outcome: string): void {
    const value = this.#value(outcome);
    // Copies of one line in different functions must not share a prediction.
    const branch = Math.imul(this.#own.function, 0x9e3779b1) ^ this.#branches++;
    this.#hook('branch', `i32 ${this.#site}, i32 ${branch}, i32 ${value}`);
  }

  #access(hook: string, pointer: string, bytes: number | string): void {
    this.#hook(hook, `i32 ${this.#site}, ${pointer}, i64 ${bytes}`);
  }

  #hook(name: string, values: string): void {
    this.#output.push(`call void @hotloop_${name}(${values})${this.#bundle}`);
  }

  #value(instruction: string): string {
    const name = `%hotloop.${this.#values++}`;
    this.#output.push(`${name} = ${instruction}`);
    return name;
  }
}

/**
 * Instruments one translation unit, adds its lines and functions to `rows`, and drops its metadata.
 */
export function instrument(ir: string, ownFiles: string[], rows: Rows): string {
  const places = new PlaceFinder(ir, ownFiles, rows);
  const rewritten = ir
    .replace(/^!.*\n/gm, '')
    .replace(/^(define .*)\n([\s\S]*?)^\}/gm, (_, header: string, body: string) => {
      return `${header}\n${new Rewriter(places, header).rewrite(body)}\n}`;
    })
    .replace(/^(?:define|declare|@(?!.* c")).*/gm, withoutMetadata);
  return rewritten + DECLARATIONS;
}
