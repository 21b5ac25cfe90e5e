import { type Failure, HotloopError } from '../errors.ts';
import type { SourceFile } from '../source/project.ts';

export const SANITIZERS = ['address', 'undefined', 'thread'] as const;
export type Sanitizer = (typeof SANITIZERS)[number];

/** Groups the sanitizers into builds, since ThreadSanitizer cannot be combined with the others. */
export function sanitizerBuilds(wanted: readonly Sanitizer[]): Sanitizer[][] {
  const chosen = SANITIZERS.filter((name) => wanted.includes(name));
  return [...Map.groupBy(chosen, (name) => name === 'thread').values()];
}

export function sanitizerFlags(names: Sanitizer[]): string[] {
  const debugging = ['-O1', '-g', '-fno-omit-frame-pointer'];
  return [...debugging, `-fsanitize=${names.join()}`, '-fno-sanitize-recover=all'];
}

const SHARED_OPTIONS = 'halt_on_error=1:color=never:allow_addr2line=1';

export const SANITIZER_ENVIRONMENT = {
  ASAN_OPTIONS: `${SHARED_OPTIONS}:detect_stack_use_after_return=1`,
  UBSAN_OPTIONS: `${SHARED_OPTIONS}:print_stacktrace=1`,
  TSAN_OPTIONS: SHARED_OPTIONS,
};

const FINDING =
  /^.*?(?:(?:ERROR|WARNING): (\w+Sanitizer): (.+?)(?: on (?:unknown )?(?:address )?0x.*| \(pid=.*)?|: runtime error: (.+))$/m;
const CANNOT_START =
  /FATAL: \w+Sanitizer.*|Shadow memory range interleaves.*|LeakSanitizer has encountered a fatal error.*/;

/** The user's own line that is nearest the top of each stack, in the order of the stacks. */
function placesIn(report: string, files: SourceFile[]): { file: string; line: number }[] {
  return report.split(/^(?=\s+#0 )/m).flatMap((stack) => {
    for (const text of stack.split('\n').filter((one) => !one.startsWith('SUMMARY'))) {
      for (const { name } of files) {
        const after = ` ${text}`.split(`/${name}:`)[1] ?? ` ${text}`.split(` ${name}:`)[1];
        const line = Number.parseInt(after ?? '', 10);
        if (line > 0) return [{ file: name, line }];
      }
    }
    return [];
  });
}

export interface SanitizerFinding {
  /** The sanitizer's name as its report gives it, such as "ThreadSanitizer". */
  tool: string;
  failure: Failure;
}

/**
 * What a sanitizer found, if a program's output has its report. Throws if the sanitizer could not
 * start.
 */
export function sanitizerFinding(
  output: string,
  files: SourceFile[],
): SanitizerFinding | undefined {
  const match = output.match(FINDING);
  const broken = output.match(CANNOT_START)?.[0];
  if (!match && broken) {
    throw new HotloopError('setup', `The sanitizer cannot run on this system: ${broken}`);
  }
  if (!match) return undefined;
  const log = output.slice(match.index).trimEnd();
  const [, tool = 'UndefinedBehaviorSanitizer', what = match[3]] = match;
  const [first, second] = placesIn(log, files);
  const other = what === 'data race' && second ? `, with ${second.file}:${second.line}` : '';
  // The harness poisons the memory around a challenge's arrays.
  const plain = what?.replace('use-after-poison', 'an access outside the array');
  return { tool, failure: { kind: 'crash', message: `${tool}: ${plain}${other}.`, ...first, log } };
}
