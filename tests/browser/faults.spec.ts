import { expect, test } from '@playwright/test';
import { FAULTS } from '../support/faults.ts';
import {
  button,
  openPlayground,
  replaceTimers,
  run,
  setCode,
  watchErrors,
} from '../support/page.ts';
import { programText } from '../support/programs.ts';

// The headless shell has no handler for WebAssembly's traps on memory, and would crash on one.
test.use({ launchOptions: { executablePath: process.env.HOTLOOP_CHROMIUM } });

const HELLO = '#include <cstdio>\nint main() { std::printf("%d", 6 * 7); }';

async function expectWorking(workbench) {
  await setCode(workbench, HELLO);
  await run(workbench);
  await expect(workbench.locator('.result-output pre')).toHaveText('42');
  await expect(workbench.locator('.problem')).toHaveCount(0);
}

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
        await expect(workbench.locator('tbody tr')).toHaveCount(2);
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

test('Stop ends a compile that would not end', async ({ page }) => {
  const workbench = await openPlayground(page);
  await setCode(workbench, programText('faults/slow-constant.cpp'));
  await button(workbench, 'Run').click();
  await expect(workbench.locator('.workbench-status')).toHaveText('Compiling…');
  await button(workbench, 'Stop').click();
  await expect(workbench.locator('.workbench-status')).toHaveText('Stopped.');
  await expectWorking(workbench);
});

test('a download that fails is reported, and each next Run fetches it again', async ({ page }) => {
  const workbench = await openPlayground(page);
  for (const [breakIt, message] of [
    [(route) => route.abort(), /The compiler did not download/],
    [(route) => route.fulfill({ body: '<html>Sign in' }), /arrived damaged/],
    [(route) => route.fulfill({ status: 503 }), /The compiler did not download/],
  ]) {
    await page.route('**/sysroot.*.zst', breakIt);
    await run(workbench);
    await expect(workbench.locator('.failure')).toContainText(message);
    await page.unrouteAll();
  }
  await expectWorking(workbench);
});

test('with storage full, the page says that edits are not saved, and runs them', async ({
  page,
}) => {
  await page.goto('playground/');
  const cdp = await page.context().newCDPSession(page);
  const origin = new URL(page.url()).origin;
  await cdp.send('Storage.overrideQuotaForOrigin', { origin, quotaSize: 1000 });
  await page.evaluate(() => {
    for (let size = 1 << 23, key = 0; size >= 1; key++) {
      try {
        localStorage.setItem(String(key), 'x'.repeat(size));
      } catch {
        size >>= 1;
      }
    }
  });
  const workbench = page.locator('.workbench');
  await expectWorking(workbench);
  await expect(workbench.locator('.workbench-notice')).toContainText('not saving your edits');
});

test('with storage blocked, a lesson still works', async ({ page }) => {
  await page.addInitScript(() => {
    const refuse = () => {
      throw new DOMException('Access is denied.', 'SecurityError');
    };
    for (const name of ['localStorage', 'caches'])
      Object.defineProperty(window, name, { get: refuse });
    navigator.locks.request = async () => refuse();
  });
  await page.goto('ch05/false-sharing/');
  await page.locator('[data-correct]').first().click();
  await expect(page.locator('.feedback:visible')).toHaveCount(1);
  const lab = page.locator('hotloop-lab').first();
  await expectWorking(lab);
  await expect(lab.locator('.workbench-notice')).toContainText('not saving your edits');
});
