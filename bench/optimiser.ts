// What the browser's own optimiser does to a benchmark.

import type { Page } from 'puppeteer-core';
import { measuredRows } from '../engine/measure/results.ts';
import { formatTime } from '../engine/report/format.ts';
import { BROWSERS, type LabRun, PageLab, withPage } from './browser.ts';
import { program, report } from './support.ts';

/** Work has survived if it takes at least this share of the time that it does with a real store. */
const SURVIVED = 0.8;

export async function sinks(): Promise<void> {
  for (const browser of BROWSERS) {
    const { results } = await withPage(browser, async (page) =>
      (await PageLab.withCode(page, program('sinks.cpp'))).run(),
    );
    const [stored, ...others] = measuredRows(results?.rows ?? []);
    report(
      `${browser}: volatile store, ${formatTime(stored?.time.value ?? 0)}`,
      others.length === 7,
    );
    for (const { point, time } of others) {
      const share = time.value / (stored?.time.value ?? 0);
      const isControl = point.name.includes('assembly');
      const text = `${browser}: ${point.name.replace('feed/', '')}, ${share.toFixed(2)} of that`;
      report(text, isControl ? undefined : share >= SURVIVED);
    }
  }
}

/** The warning must appear just when a browser keeps to its quick compiler, as for a debugger. */
export async function slowEngine(): Promise<void> {
  const run = async (page: Page): Promise<LabRun> =>
    (await PageLab.open(page, 'ch05/false-sharing')).run();
  for (const browser of BROWSERS) {
    for (const optimising of [true, false]) {
      const warned = (await withPage(browser, run, { optimising })).warnings.includes(
        'slow-engine',
      );
      const text = `${browser}, optimiser ${optimising ? 'on' : 'off'}: ${warned ? 'a' : 'no'} warning`;
      report(text, warned !== optimising);
    }
  }
}
