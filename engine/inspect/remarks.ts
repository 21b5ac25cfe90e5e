import { projectPath } from '../source/project.ts';
import type { SourceLine } from './inspection.ts';

export interface Remark extends SourceLine {
  kind: 'inlined' | 'not-inlined' | 'vectorised' | 'not-vectorised';
  message: string;
  /** For a remark on inlining, the function that makes the call. */
  caller?: string;
}

/**
 * Asks Clang for line numbers, and for what it did and declined to do. No flag changes the code.
 */
export const REMARK_FLAGS = [
  '-gline-tables-only',
  '-Rpass=^(inline|loop-vectorize|slp-vectorizer)$',
  '-Rpass-missed=^(inline|loop-vectorize)$',
  '-Rpass-analysis=^loop-vectorize$',
  '-fno-caret-diagnostics',
];

const REMARK = /^(.+?):(\d+):\d+: remark: (.*) \[-Rpass(-missed|-analysis)?=([\w-]+)\]$/gm;

/** The harness and the libraries are inlined all over, which would bury the user's own calls. */
const LIBRARY = /^_ZNK?(S[a-z]|9benchmark|7hotloop|9__gnu_cxx)|^_Z(St|n[wa]|d[la])|^__/;

/** The optimiser's remarks about the user's own lines. */
export function parseRemarks(log: string, ownFiles: string[]): Remark[] {
  return [...log.matchAll(REMARK)].flatMap(([, path = '', line, text = '', missed, pass]) => {
    const place = { file: projectPath(path), line: Number(line) };
    if (!ownFiles.includes(place.file)) return [];
    const remark = (kind: Remark['kind'], message: string, caller?: string): Remark[] => [
      { ...place, kind, message, caller },
    ];

    if (pass === 'inline') {
      const [, callee = '', caller] = text.match(/^'?([^\s']+)'? .*?into '?([^\s']+)/) ?? [];
      if (!caller || LIBRARY.test(callee) || /definition is unavailable/.test(text)) return [];
      const reason = text.match(/ because .*/)?.[0].replace(/ \(cost=never\)/, '') ?? '';
      return missed
        ? remark('not-inlined', `${callee} was not inlined into ${caller}${reason}`, caller)
        : remark('inlined', `${callee} was inlined into ${caller}`, caller);
    }
    // Interleaving is unrolling by another name.
    if (/interleav/.test(text) && !/vectoriz/.test(text)) return [];
    const message = text.replace(/\. Use #pragma.*|; allow reordering.*/, '');
    return remark(missed ? 'not-vectorised' : 'vectorised', message);
  });
}
