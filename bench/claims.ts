// Every lab's claims, natively and in each browser, and how long the learner waits for them.
import { buildNative, findNativeCompiler } from '../cli/toolchain/native.ts';
import { compareClaim, judgeClaim } from '../engine/course/claims.ts';
import type { Lab } from '../engine/course/lab.ts';
import type { Results } from '../engine/measure/results.ts';
import { launchNative } from '../engine/node/native.ts';
import { formatRatio } from '../engine/report/format.ts';
import { runProgram } from '../engine/run.ts';
import { BROWSERS, PageLab, withPage } from './browser.ts';
import { course, report, seconds } from './support.ts';

const FIRST_POINT_MS = 1000;
/** "About ten seconds." */
const FINISH_MS = 12_000;

function judge(where: string, { id, manifest }: Lab, results: Results | undefined): void {
  for (const claim of manifest.claims) {
    const status = results ? judgeClaim(claim, results, manifest) : 'fails';
    const speedup = results && compareClaim(claim, results, manifest)?.speedup.value;
    const text = `${where}: ${id} ${claim.id}, ${formatRatio(speedup ?? Number.NaN)}: ${status}`;
    report(text, status === 'untestable' ? undefined : status === 'holds');
  }
}

export async function claims(): Promise<void> {
  const labsFor = (target: 'wasm' | 'native'): Lab[] =>
    course.labs().filter(({ manifest }) => manifest.targets.includes(target));

  for (const lab of labsFor('native')) {
    const { executable } = await buildNative(lab.project, findNativeCompiler());
    const { results } = await runProgram(launchNative(executable), { rules: lab.manifest });
    judge('native', lab, results);
  }
  for (const browser of BROWSERS) {
    await withPage(browser, async (page) => {
      for (const lab of labsFor('wasm')) {
        const { results, charted, finished } = await (await PageLab.open(page, lab.id)).run();
        judge(browser, lab, results);
        const times = `first point after ${seconds(charted)}, finished after ${seconds(finished)}`;
        const met = charted <= FIRST_POINT_MS && finished <= FINISH_MS;
        report(`${browser}: ${lab.id} ${times}`, met);
      }
    });
  }
}
