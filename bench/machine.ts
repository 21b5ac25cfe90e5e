// What /machine/ finds, against what the operating system reports.
import type { Profile } from '../engine/machine/profile.ts';
import { describeComputer } from '../engine/node/computer.ts';
import { dataCaches } from '../engine/report/computer.ts';
import { formatBytes } from '../engine/report/format.ts';
import { factsOf } from '../site/src/machine/facts.ts';
import { BROWSERS, SITE_URL, withPage } from './browser.ts';
import { report, seconds, timed } from './support.ts';

export async function machine(): Promise<void> {
  const computer = describeComputer();
  for (const browser of BROWSERS) {
    await withPage(browser, async (page) => {
      await page.goto(`${SITE_URL}machine/`);
      const ms = await timed(async () => {
        await page.click('[data-action="run"]');
        await page.waitForSelector('.machine-facts li', { timeout: 120_000 });
      });
      const stored = await page.evaluate(() => localStorage.getItem('hotloop/machine') ?? '');
      const profile: Profile = JSON.parse(stored);
      report(`${browser}: finished in ${seconds(ms)}`);
      for (const { title, figure, evidence } of factsOf(profile)) {
        report(`${browser}: ${title} ${figure}. ${evidence}`);
      }
      for (const { level, size } of dataCaches(computer).slice(0, 2)) {
        const found = profile.caches[level - 1]?.bytes.value ?? 0;
        const text = `L${level} is ${formatBytes(found)}, and the system says ${formatBytes(size)}`;
        report(`${browser}: ${text}`, found >= size / 2 && found <= size * 2);
      }
    });
  }
}
