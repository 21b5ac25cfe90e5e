import { afterAll, expect, test } from 'vitest';
import { answerProblems } from '../../engine/course/answers.ts';
import { Course } from '../../engine/node/course.ts';
import { ROOT } from '../../engine/node/paths.ts';
import { runProgram } from '../../engine/run/run.ts';
import { buildFor, closeTools } from '../support/programs.ts';

afterAll(closeTools);

test.each(new Course(ROOT).labs())(
  '$id builds cleanly, and gives one answer in every variant and on every target',
  async ({ project, manifest }) => {
    const runs = await Promise.all(
      manifest.targets.map(async (target) => {
        const { launch, diagnostics } = await buildFor(target, project);
        expect(diagnostics).toEqual([]);
        const options = { rules: manifest, checkOnly: 'smallest', callSeconds: 120 };
        return { engine: target, ...(await runProgram(launch, options)) };
      }),
    );
    const measured = runs.filter(({ results }) => results);
    expect(answerProblems(manifest, measured)).toEqual([]);
  },
);
