import { HotloopError } from '../../engine/errors.ts';
import { Course } from '../../engine/node/course.ts';
import { ROOT } from '../../engine/node/paths.ts';
import { labProblems, type Problem } from '../check/lab.ts';
import { printJson, terminalText } from '../output.ts';
import { selectIds } from '../subject.ts';

export async function check(names: string[], { json }: { json?: boolean }): Promise<void> {
  const course = new Course(ROOT);
  const checked = selectIds(names, course.labIds(), 'lab');
  const problems: (Problem & { id: string })[] = [];
  for (const id of checked) {
    const found = await labProblems(course, id).catch((error: unknown) => {
      if (!(error instanceof HotloopError)) throw error;
      return [{ file: error.failure.file ?? course.labFile(id), message: error.message }];
    });
    problems.push(...found.map((problem) => ({ id, ...problem })));
  }
  if (problems.length > 0) process.exitCode = 1;
  if (json) return printJson({ checked, problems });
  for (const { file, message } of problems) console.log(terminalText(`${file}: ${message}`));
  console.log(`Checked ${checked.length}, and found ${problems.length || 'no'} problems.`);
}
