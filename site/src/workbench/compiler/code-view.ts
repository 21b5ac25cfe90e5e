import type { DiffLine } from '../../../../engine/inspect/diff.ts';
import type { SourceLine } from '../../../../engine/inspect/inspection.ts';
import { element } from '../../dom.ts';

const SIGNS = { same: ' ', removed: '−', added: '+' };
const MAX_ROWS = 5000;

/** The instructions shown in bold: jumps, calls, selects, atomics and SIMD. */
const NOTABLE_WORDS = [
  // WebAssembly and LLVM IR.
  /br(?:_if|_table)?|loop|switch|call(?:_indirect)?|invoke|(?:\w+\.)?select/,
  /\w*\.?atomic[\w.]*|(?:v128|[if]\d+x\d+)\.\w+/,
  // x86 and ARM, where the instruction always opens the line.
  /(?<=^ {2})(?:j[a-z]{1,3}|cmov\w+|lock|xchg|[lms]fence|b\.?\w\w|bl?|[ct]bn?z|csel|dmb|stlr|ldar)/,
].map(({ source }) => source);
const NOTABLE = new RegExp(`(?<![\\w.%@])(${NOTABLE_WORDS.join('|')})(?![\\w.:])`);

const keyOf = ({ file, line }: SourceLine): string => `${line} ${file}`;

/** A listing of compiled code, each row of which leads back to its line of source. */
export class CodeView {
  readonly #root: HTMLElement;
  readonly #onPick: (source: SourceLine) => void;

  constructor(root: HTMLElement, onPick: (source: SourceLine) => void) {
    this.#root = root;
    this.#onPick = onPick;
  }

  show(lines: DiffLine[]): void {
    const rows = lines.slice(0, MAX_ROWS).map(({ text, source, change }) => {
      const parts = text.split(NOTABLE).map((part, i) => (i % 2 ? element('b', {}, part) : part));
      const gutter = `${source?.line ?? ''} ${SIGNS[change]}`;
      const row = element('div', { class: `code-row ${change}`, 'data-gutter': gutter }, ...parts);
      if (source) {
        row.dataset.source = keyOf(source);
        row.onclick = () => this.#onPick(source);
      }
      return row;
    });
    const more = lines.length - rows.length;
    if (more > 0) rows.push(element('div', { class: 'code-row' }, `… and ${more} more lines`));
    this.#root.replaceChildren(...rows);
  }

  highlight(source: SourceLine, scroll: boolean): void {
    for (const row of this.#root.querySelectorAll<HTMLElement>('[data-source]')) {
      row.classList.toggle('linked', row.dataset.source === keyOf(source));
    }
    const first = this.#root.querySelector<HTMLElement>('.linked');
    if (scroll && first) this.#root.scrollTop = first.offsetTop - this.#root.clientHeight / 4;
  }
}
