// Playwright drives only its own build of Firefox, so this drives the stock one, over WebDriver BiDi.
import { expect, test } from '@playwright/test';
import puppeteer from 'puppeteer-core';

const executablePath = process.env.HOTLOOP_FIREFOX;

// While it is driven, Firefox can stall when several workers start at once. Left alone it does not.
test.describe.configure({ retries: 4 });

test('Firefox runs a lab, compiles an edit and runs that', async ({ baseURL }) => {
  test.skip(!executablePath, 'Firefox is not installed.');
  const browser = await puppeteer.launch({ browser: 'firefox', executablePath });
  try {
    const page = await browser.newPage();
    await page.setViewport({ width: 1440, height: 900 });
    await page.goto(`${baseURL}ch05/false-sharing/`);
    const textOf = (selector) => () => page.$eval(selector, (found) => found.textContent);
    const press = async (key) => {
      await page.keyboard.down('Control');
      await page.keyboard.press(key);
      await page.keyboard.up('Control');
    };

    await page.locator('[data-action="run"]').click();
    await expect.poll(textOf('.result-verdict')).toMatch(/^With 2 threads, padded is/);

    await page.locator('[data-action="edit"]').click();
    await page.waitForSelector('.monaco-editor.focused');
    await press('End');
    await page.keyboard.type('int shown = std::printf("%zu bytes", 2 * sizeof(PaddedCounter));');
    await press('Enter');
    await expect.poll(textOf('.result-output pre')).toBe('256 bytes');
    await expect.poll(() => page.$('.bench[data-running]').then(Boolean)).toBe(false);
    expect(await page.$$eval('.failure', (all) => all.map((one) => one.textContent))).toEqual([]);
    expect(await textOf('.chart-legend')()).toContain('previous run');
  } finally {
    await browser.close();
  }
});
