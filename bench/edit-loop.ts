// From pressing Run on an edit until the code is running, against g++ building the same lab.
import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { median } from '../engine/measure/statistics.ts';
import type { Project } from '../engine/source/project.ts';
import { buildNative } from '../toolchain/native/build.ts';
import { findNativeCompiler } from '../toolchain/native/compiler.ts';
import { PageLab, withPage } from './browser.ts';
import { course, report, seconds, timed } from './support.ts';

const WARM_UP_EDITS = 3;
const EDITS = 5;
/** Lets the browser finish with the run before, as it would while the learner typed. */
const PAUSE_MS = 1000;

const appended = (project: Project, text: string): Project => ({
  ...project,
  files: project.files.map((file) => ({ ...file, text: file.text + text })),
});

export function editLoop(): Promise<void> {
  const compiler = findNativeCompiler();
  return withPage('Chromium', async (page) => {
    const ratios: number[] = [];
    for (const [index, { id, project }] of course.labs().entries()) {
      // The program prints before main, which shows the moment at which it is running.
      const lab = await PageLab.open(page, id, appended(project, 'int up = std::puts("up"); //'));
      const { printed: first } = await lab.run(true);
      const cache = index === 0 ? 'with its download from loopback' : 'from the cache';
      if (index < 2) report(`first compile in a page, ${cache}: ${seconds(first)}`);

      await buildNative(project, compiler);
      const [ours, theirs]: [number[], number[]] = [[], []];
      for (let edit = -WARM_UP_EDITS; edit < EDITS; edit++) {
        await lab.type('x');
        await sleep(PAUSE_MS);
        const { printed } = await lab.run(true);
        if (edit < 0) continue;
        ours.push(printed);
        await sleep(PAUSE_MS);
        theirs.push(
          await timed(() => buildNative(appended(project, `// ${randomUUID()}`), compiler)),
        );
      }
      ratios.push(median(ours) / median(theirs));
      report(`${id}: ${seconds(median(ours))} against ${seconds(median(theirs))}`);
    }
    const ratio = median(ratios);
    report(
      `median over labs: ${ratio.toFixed(2)} of the native build (the goal is 0.5)`,
      ratio <= 1,
    );
  });
}
