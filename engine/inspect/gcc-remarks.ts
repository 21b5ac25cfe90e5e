import { projectPath } from '../source/project.ts';
import { shortName } from './names.ts';
import type { Remark } from './remarks.ts';

const REMARK = /^(.+?):(\d+):\d+: (optimized|missed): +(.*)$/gm;
const INLINED = /^Inlin(?:ed|ing) (.+?)\/\d+ into (.+?)\/\d+/;
const NOT_INLINED = /^(?:not inlinable|will not early inline): (.+?)\/\d+ ?-> ?(.+?)\/\d+, (.*)/;
const LIBRARY = /^(std|benchmark|hotloop|__gnu_cxx)::|^operator|^__/;

/** GCC names a function by its whole declaration, with its template arguments at the end. */
const named = (declaration = ''): string =>
  shortName(declaration.replace(/ (requires|\[with) .*/, ''));

function describe(isSuccess: boolean, text: string): Omit<Remark, 'file' | 'line'> | undefined {
  const inlined = text.match(INLINED);
  if (inlined) {
    const [callee, caller] = [named(inlined[1]), named(inlined[2])];
    const message = `${callee} was inlined into ${caller}`;
    return LIBRARY.test(callee) ? undefined : { kind: 'inlined', message, caller };
  }
  const refused = text.match(NOT_INLINED);
  if (refused) {
    const [caller, callee] = [named(refused[1]), named(refused[2])];
    // A later pass may still inline a call that the early pass declined.
    const isNoise = /^will not|body not available/.test(text) || LIBRARY.test(callee);
    const message = `${callee} was not inlined into ${caller}: ${refused[3]}`;
    return isNoise ? undefined : { kind: 'not-inlined', message, caller };
  }
  if (isSuccess && /vectorized/.test(text)) return { kind: 'vectorised', message: text };
  // What follows a second colon is GCC's own intermediate code.
  const reason = text.match(/^not vectorized: ?[^:]+/)?.[0];
  return reason ? { kind: 'not-vectorised', message: reason.replace(/\.$/, '') } : undefined;
}

/** What `-fopt-info` says about the user's own lines. */
export function parseGccRemarks(log: string, ownFiles: string[]): Remark[] {
  return [...log.matchAll(REMARK)].flatMap(([, path = '', line, outcome, text = '']) => {
    const file = projectPath(path);
    const remark = ownFiles.includes(file) && describe(outcome === 'optimized', text);
    return remark ? [{ file, line: Number(line), ...remark }] : [];
  });
}
