import { projectPath } from '../compile/project.ts';
import type { SourceLine } from './inspection.ts';
import { demangle } from './names.ts';

export interface Remark extends SourceLine {
  kind: 'inlined' | 'not-inlined' | 'vectorised' | 'not-vectorised';
  message: string;
}

const REMARK = /^(.+?):(\d+):\d+: remark: (.*) \[-Rpass(-missed|-analysis)?=([\w-]+)\]$/gm;

/** The harness and the libraries are inlined all over, which would bury the user's own calls. */
const LIBRARY = /^_ZNK?(St|9benchmark|7hotloop)|^_Z(St|n[wa]|d[la])|^__/;

/** The optimiser's remarks about the user's own lines. */
export function parseRemarks(
  log: string,
  ownFiles: string[],
  names: Map<string, string>,
): Remark[] {
  return [...log.matchAll(REMARK)].flatMap(([, path = '', line, text = '', missed, pass]) => {
    const place = { file: projectPath(path), line: Number(line) };
    if (!ownFiles.includes(place.file)) return [];
    const remark = (kind: Remark['kind'], message: string): Remark[] => [
      { ...place, kind, message: demangle(message, names) },
    ];

    if (pass === 'inline') {
      const [, callee = '', caller] = text.match(/^'?([^\s']+)'? .*?into '?([^\s']+)/) ?? [];
      if (!caller || LIBRARY.test(callee) || /definition is unavailable/.test(text)) return [];
      const reason = text.match(/ because .*/)?.[0].replace(/ \(cost=never\)/, '') ?? '';
      return missed
        ? remark('not-inlined', `${callee} was not inlined into ${caller}${reason}`)
        : remark('inlined', `${callee} was inlined into ${caller}`);
    }
    // Interleaving is unrolling by another name.
    if (/interleav/.test(text) && !/vectoriz/.test(text)) return [];
    const message = text.replace(/\. Use #pragma.*|; allow reordering.*/, '');
    return remark(missed ? 'not-vectorised' : 'vectorised', message);
  });
}
