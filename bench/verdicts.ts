// How often the verdict is right, when the truth is known.
import { Worker } from 'node:worker_threads';
import type { Page } from 'puppeteer-core';
import type { Verdict } from '../engine/measure/statistics.ts';
import { PageLab, withPage } from './browser.ts';
import { program, report } from './support.ts';

const TRIALS = 100;

type Tally = Record<Verdict, number>;

async function tally(page: Page, extraPercent: number, loaded: boolean): Promise<Tally> {
  const project = program('pair.cpp', { kExtraPercent: extraPercent, kTrials: TRIALS });
  const lab = await PageLab.withCode(page, project);
  // One busy loop for each core, in this process, which is not the browser's.
  const busy = Array.from(
    { length: loaded ? navigator.hardwareConcurrency : 0 },
    () => new Worker('for (;;);', { eval: true }),
  );
  try {
    const counts: Tally = { faster: 0, slower: 0, same: 0, inconclusive: 0 };
    for (const { verdict } of (await lab.run()).results?.comparisons ?? []) counts[verdict]++;
    return counts;
  } finally {
    await Promise.all(busy.map((worker) => worker.terminate()));
  }
}

const spelled = (counts: Tally): string =>
  Object.entries(counts)
    .map(([verdict, count]) => `${count} ${verdict}`)
    .join(', ');

export function verdicts(): Promise<void> {
  return withPage('Chromium', async (page) => {
    for (const loaded of [false, true]) {
      const state = loaded ? 'every core loaded' : 'quiet';
      const twins = await tally(page, 0, loaded);
      const wrong = twins.faster + twins.slower;
      const complete = wrong + twins.same + twins.inconclusive === TRIALS;
      report(`${state}, identical code: ${spelled(twins)}`, complete && wrong <= (loaded ? 2 : 1));

      const apart = await tally(page, 10, loaded);
      const met = loaded ? apart.slower + apart.same <= 2 : apart.faster >= 95;
      report(`${state}, 10% apart: ${spelled(apart)}`, met);
    }
  });
}
