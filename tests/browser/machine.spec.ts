import { expect, test } from '@playwright/test';
import { button, finished, openLab, run, watchErrors } from '../support/page.ts';

test('one click measures the machine, says how sure it is, and is remembered', async ({ page }) => {
  const errors = watchErrors(page);
  await page.goto('machine/');
  await button(page, 'Measure').click();
  await button(page, 'Stop').click();
  await expect(page.locator('.workbench-status')).toHaveText('Stopped.');
  await button(page, 'Measure').click();
  await finished(page);
  await page.reload();
  const facts = page.locator('.machine-facts li');
  const titles = [
    'Memory latency',
    'Memory bandwidth',
    'Cache line',
    'Mispredicted',
    'Core to core',
    'Real parallelism',
  ];
  await expect(facts).toContainText(titles);
  await expect(facts.filter({ hasText: 'Memory latency' })).toHaveText(/\d [nµ]s.*sure: /i);
  expect(errors).toEqual([]);
});

test("a size sweep offers to mark the learner's caches, and does once they are stored", async ({
  page,
  context,
}) => {
  const lab = await openLab(page, 'ch04/cache-levels/');
  await run(lab);
  await expect(lab.locator('.chart-hint')).toBeVisible();

  // Version 1 of the stored format, which must open in every later release.
  const bytes = { value: 49_152, low: 49_152, high: 49_152, certainty: 'sure' };
  const machine = {
    version: 1,
    measured: 0,
    logicalCores: 2,
    caches: [{ bytes, ns: 1 }],
    latency: [],
  };
  const other = await context.newPage();
  await other.goto(page.url());
  await other.evaluate(
    (text) => localStorage.setItem('hotloop/machine', text),
    JSON.stringify(machine),
  );
  await expect(lab.locator('canvas')).toHaveAttribute('aria-label', /It marks your L1, 48 KiB\./);
  await expect(lab.locator('.chart-hint')).toBeHidden();
});
