// Hashes of a source that ignore cosmetic differences. They are stored in the database, so the
// hashes of a given source must never change.
import { tokenize } from '../../engine/source/lexer.ts';
import { sha256 } from '../common/ids.ts';

const KEYWORDS = new Set(
  (
    'alignas alignof and auto bool break case catch char class const consteval constexpr continue ' +
    'decltype default delete do double else enum extern false float for goto if inline int long ' +
    'namespace new noexcept not nullptr operator or return short signed sizeof static static_cast ' +
    'reinterpret_cast std struct switch template this thread_local throw true try typedef ' +
    'typename union unsigned using virtual void volatile while'
  ).split(' '),
);

export interface Fingerprints {
  /** The hash of the exact text. */
  source: string;
  /** Ignores comments, indentation and blank lines. Equal hashes get the same mark. */
  code: string;
  /** Also ignores all spacing, #includes and names. Equal hashes are only flagged for staff. */
  shape: string;
}

export function fingerprints(source: string): Fingerprints {
  const code: string[] = [];
  const shape: string[] = [];
  let gap = '';
  for (const { kind, text } of tokenize(source)) {
    if (kind === 'comment' || kind === 'space') {
      // The end of a line matters to the preprocessor.
      gap = gap === '\n' || (kind === 'space' && text.includes('\n')) ? '\n' : ' ';
      continue;
    }
    code.push(code.length > 0 ? gap + text : text);
    const isName = kind === 'word' && !KEYWORDS.has(text) && shape.slice(-3).join('') !== 'std::';
    const isIncluding = shape.at(-1) === '#include';
    if (isIncluding && gap === '\n') shape.pop();
    if (text === 'include' && shape.at(-1) === '#') shape.splice(-1, 1, '#include');
    else if (!isIncluding || gap === '\n') shape.push(isName ? 'name' : text);
    gap = '';
  }
  return { source: sha256(source), code: sha256(code.join('')), shape: sha256(shape.join(' ')) };
}
