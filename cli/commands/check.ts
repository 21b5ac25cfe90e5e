import { terminalText } from '../../engine/report/terminal.ts';
import type { CheckOptions } from '../../grader/check.ts';
import { findingsOf, selectForCheck } from '../../grader/check-course.ts';
import { printJson } from '../print/output.ts';

export async function check(
  names: string[],
  options: CheckOptions & { json?: boolean },
): Promise<void> {
  const checked = selectForCheck(names);

  const all = { problems: [] as object[], notes: [] as object[] };
  for (const id of checked) {
    const found = await findingsOf(id, options);
    for (const kind of ['problems', 'notes'] as const) {
      all[kind].push(...found[kind].map((one) => ({ id, ...one })));
      for (const { file, message } of options.json ? [] : found[kind]) {
        console.log(terminalText(`${file}: ${kind === 'notes' ? 'note: ' : ''}${message}`));
      }
    }
  }
  const { length: count } = all.problems;
  if (count > 0) process.exitCode = 1;
  if (options.json) printJson({ checked, ...all });
  else console.log(`Checked ${checked.length}: ${count || 'no'} problem${count === 1 ? '' : 's'}.`);
}
