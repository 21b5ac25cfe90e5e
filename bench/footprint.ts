// What the site downloads, and what it leaves behind.
import { execFileSync } from 'node:child_process';
import { globSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { gzipSync } from 'node:zlib';
import type { Page } from 'puppeteer-core';
import { ASSET_FOLDER, TOOLCHAIN_PARTS } from '../engine/compile/toolchain.ts';
import { PageLab, SITE_URL, withPage } from './browser.ts';
import { course, program, report } from './support.ts';

const RUNS = 200;
/** By then the browser has finished optimising Clang, whose code it keeps. */
const SETTLED_AFTER = 50;
/** When garbage is collected moves the figure about. One leaked run in ten would add 600 MB. */
const GROWTH_ALLOWED_MB = 150;

export async function weight(): Promise<void> {
  const folder = process.env.HOTLOOP_SITE_FOLDER ?? '';
  await withPage('Chromium', async (page) => {
    await page.setCacheEnabled(false);
    for (const { id } of course.chapters().flatMap(({ lessons }) => lessons)) {
      await page.goto(`${SITE_URL}${id}/`, { waitUntil: 'networkidle0' });
      const { loaded, inline } = await page.evaluate(() => ({
        loaded: performance.getEntriesByType('resource').map(({ name }) => name),
        inline: [...document.scripts].map((script) => script.text).join(''),
      }));
      const scripts = [...new Set(loaded)]
        .filter((url) => url.endsWith('.js'))
        .map((url) => readFileSync(join(folder, url.slice(SITE_URL.length))));
      const bytes = [inline, ...scripts].reduce((sum, code) => sum + gzipSync(code).length, 0);
      report(`${id} loads ${(bytes / 1e3).toFixed(0)} KB of gzipped JavaScript`, bytes <= 100e3);
    }
  });
  const parts = globSync(join(folder, ASSET_FOLDER, `{${TOOLCHAIN_PARTS.join(',')}}.*.zst`)).map(
    (path) => statSync(path).size / 1e6,
  );
  const total = parts.reduce((sum, size) => sum + size, 0);
  const sum = `${parts.map((size) => size.toFixed(1)).join(' + ')} = ${total.toFixed(1)} MB`;
  report(`the compiler is ${sum} (the goal is 25)`, parts.length > 0 && total <= 32);
}

/** The resident memory of the browser and all of its processes. */
function residentMb(page: Page): number {
  const group = page.browser().process()?.pid;
  return execFileSync('ps', ['-A', '-o', 'pgid=,rss='], { encoding: 'utf8' })
    .split('\n')
    .map((line) => line.trim().split(/\s+/).map(Number))
    .reduce((sum, [pgid, kib = 0]) => sum + (pgid === group ? (kib * 1024) / 1e6 : 0), 0);
}

export function leaks(): Promise<void> {
  return withPage('Chromium', async (page) => {
    const lab = await PageLab.withCode(page, program('threads-and-memory.cpp'));
    await lab.type('//');
    const readings = new Map<number, number>();
    for (let run = 1; run <= RUNS; run++) {
      await lab.type('x');
      await lab.run();
      if (run % SETTLED_AFTER !== 0) continue;
      await sleep(5000);
      readings.set(run, residentMb(page));
    }
    const session = await page.browser().target().createCDPSession();
    const { targetInfos } = await session.send('Target.getTargets');
    const left = targetInfos.filter(({ url }) => /runner|runtime\.js/.test(url)).length;
    report(`${left} run workers are left after ${RUNS} edits and runs`, left === 0);

    const text = [...readings].map(([run, mb]) => `${mb.toFixed(0)} MB after ${run}`).join(', ');
    const growth = (readings.get(RUNS) ?? Number.NaN) - (readings.get(SETTLED_AFTER) ?? 0);
    report(`memory: ${text}`, growth <= GROWTH_ALLOWED_MB);
  });
}
