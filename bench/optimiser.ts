// What the browser's own optimiser does to a benchmark.

import { measuredRows } from '../engine/measure/results.ts';
import { formatTime } from '../engine/report/format.ts';
import { BROWSERS, PageLab, withPage } from './browser.ts';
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

/** The warning must appear when V8 keeps to its quick compiler, as it does for a debugger. */
export async function slowEngine(): Promise<void> {
  for (const flags of [[], ['--js-flags=--liftoff-only']]) {
    const { warnings } = await withPage(
      'Chromium',
      async (page) => (await PageLab.open(page, 'ch05/false-sharing')).run(),
      flags,
    );
    const warned = warnings.includes('slow-engine');
    const state = flags.length > 0 ? 'off' : 'on';
    report(
      `with the optimiser ${state}: ${warned ? 'a' : 'no'} warning`,
      warned === (state === 'off'),
    );
  }
}
