import { expect, test } from '@playwright/test';
import { FAULTS } from '../support/faults.ts';
import {
  button,
  expectWorking,
  openPlayground,
  replaceTimers,
  run,
  setCode,
  watchErrors,
} from '../support/page.ts';
import { programText } from '../support/programs.ts';

// The headless shell has no handler for WebAssembly's traps on memory, and would crash on one.
test.use({ launchOptions: { executablePath: process.env.HOTLOOP_CHROMIUM } });

/**
 * programs.test.ts proves every fault in Node. These are one of each way in which a browser learns
 * of a fault: from the compiler, its worker, a thread, the memory, the runner or a timer.
 */
const SAMPLE = [
  ...['undeclared', 'compiler-crash', 'out-of-bounds', 'deep-recursion', 'exception-in-thread'],
  ...['crash-late-in-sweep', 'memory-hog', 'thread-hog', 'deadlock'],
];
const ENDLESS = { name: 'endless-loop', kind: 'timeout', message: /did not finish in 20 s/ };

test('a fault has its own message, keeps the code, and leaves Run working', async ({ page }) => {
  const errors = watchErrors(page);
  const workbench = await openPlayground(page);
  const sample = FAULTS.filter(({ name }) => SAMPLE.includes(name));
  expect(sample).toHaveLength(SAMPLE.length);
  for (const { name, kind, message, line } of [...sample, ENDLESS]) {
    await test.step(name, async () => {
      const source = programText(`faults/${name}.cpp`);
      await setCode(workbench, source);
      // The limit of 20 s on a call passes in 2.
      if (name === ENDLESS.name) await replaceTimers(page, 20_000, 2000);
      await run(workbench);
      const failure = workbench.locator('.workbench-result .failure');
      await expect.soft(failure).toHaveAttribute('data-kind', kind, { timeout: 1000 });
      await expect.soft(failure).toContainText(message, { timeout: 1000 });
      if (line) await expect(button(failure, `Line ${line}`)).toBeVisible();
      const stored = await page.evaluate(() => Object.values(localStorage).join());
      expect(stored).toContain(JSON.stringify(source));

      if (name === 'crash-late-in-sweep')
        await expect(workbench.locator('tbody tr')).toHaveText([/ns/, /ns/, /called abort/, /ns/]);
      if (name === 'deadlock')
        await expect(workbench.locator('.result-output')).toContainText('before');
    });
  }
  await replaceTimers(page, 20_000, 20_000);
  await expectWorking(workbench);
  await expect
    .poll(() => page.workers().filter((one) => /runner|runtime/.test(one.url())))
    .toEqual([]);
  expect(errors).toEqual([]);
});
