import { expect, test } from '@playwright/test';
import { FAULTS } from '../support/faults.ts';
import { button, openPlayground, run, setCode, watchErrors } from '../support/page.ts';
import { programText } from '../support/programs.ts';

const HELLO = '#include <cstdio>\nint main() { std::printf("%d", 6 * 7); }';

async function expectWorking(bench) {
  await setCode(bench, HELLO);
  await run(bench);
  await expect(bench.locator('.result-output pre')).toHaveText('42');
  await expect(bench.locator('.problem')).toHaveCount(0);
}

test('each fault has its own message, keeps the code, and leaves Run working', async ({ page }) => {
  test.setTimeout(600_000);
  const errors = watchErrors(page);
  const bench = await openPlayground(page);
  const endless = {
    name: 'endless-loop',
    kind: 'timeout',
    message: /endless did not finish in 20 s/,
  };
  for (const { name, kind, message, line } of [...FAULTS, endless]) {
    await test.step(name, async () => {
      const source = programText(`faults/${name}.cpp`);
      await setCode(bench, source);
      await run(bench);
      const failure = bench.locator('.bench-result .failure');
      await expect.soft(failure).toHaveAttribute('data-kind', kind, { timeout: 1000 });
      await expect.soft(failure).toContainText(message, { timeout: 1000 });
      if (line) await expect(button(failure, `Line ${line}`)).toBeVisible();
      const stored = await page.evaluate(() => Object.values(localStorage).join());
      expect(stored).toContain(JSON.stringify(source));

      if (name === 'crash-late-in-sweep') await expect(bench.locator('tbody tr')).toHaveCount(2);
      if (name === 'deadlock')
        await expect(bench.locator('.result-output')).toContainText('before');
      await expectWorking(bench);
    });
  }
  await expect
    .poll(() => page.workers().filter((one) => /runner|runtime/.test(one.url())))
    .toEqual([]);
  expect(errors).toEqual([]);
});

test('Stop ends a compile that would not end', async ({ page }) => {
  const bench = await openPlayground(page);
  await setCode(bench, programText('faults/slow-constant.cpp'));
  await button(bench, 'Run').click();
  await expect(bench.locator('.bench-status')).toHaveText('Compiling…');
  await button(bench, 'Stop').click();
  await expect(bench.locator('.bench-status')).toHaveText('Stopped.');
  await expectWorking(bench);
});

for (const [what, breakIt, message] of [
  ['fails', (route) => route.abort(), /The compiler did not download/],
  ['is refused', (route) => route.fulfill({ status: 503 }), /The compiler did not download/],
  ['is a login page', (route) => route.fulfill({ body: '<html>' }), /arrived damaged/],
]) {
  test(`a download that ${what} is reported, and the next Run fetches it`, async ({ page }) => {
    await page.route('**/sysroot.*.zst', breakIt);
    const bench = await openPlayground(page);
    await run(bench);
    await expect(bench.locator('.failure')).toContainText(message);
    await page.unrouteAll();
    await expectWorking(bench);
  });
}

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
  const bench = page.locator('.bench');
  await expectWorking(bench);
  await expect(bench.locator('.bench-notice')).toContainText('not saving your edits');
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
  await expect(lab.locator('.bench-notice')).toContainText('not saving your edits');
});
