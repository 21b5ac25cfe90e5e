// A page's first moments: presses that come before it is ready, and browsers that cannot run it.
import { expect, test } from '@playwright/test';
import { button, focusEditor, openLab, paste, withoutCompiler } from '../support/page.ts';
import { staticHost } from '../support/static-host.ts';

const LESSON = 'ch01/free-lunch/';

/** Holds back the requests that match, until the function that it returns is called. */
async function holdBack(page, pattern) {
  const gate = Promise.withResolvers();
  await page.context().route(pattern, (route) => gate.promise.then(() => route.continue()));
  return gate.resolve;
}

test('presses outlast the wait for the scripts, and the reload for threads', async ({
  page,
  baseURL,
}) => {
  const host = await staticHost(process.env.HOTLOOP_SITE_FOLDER, new URL(baseURL).pathname);
  try {
    const sendScripts = await holdBack(page, '**/_astro/*.js');
    await page.goto(host.url + LESSON, { waitUntil: 'commit' });
    const lab = page.locator('hotloop-lab').first();
    const guess = page.locator('hotloop-predict button').nth(1);
    await guess.click();
    await button(lab, 'Run').click();
    expect(await page.evaluate(() => crossOriginIsolated)).toBe(false);
    sendScripts();
    await expect(lab.locator('.result-source')).toContainText('Measured here');
    await expect(guess).toHaveAttribute('aria-pressed', 'true');

    await page.reload();
    await expect(button(lab, 'Stop')).toBeDisabled({ timeout: 1 });
  } finally {
    host.close();
  }
});

test('Run waits for the playground to open the lab in its link', async ({ page }) => {
  const sendLab = await holdBack(page, '**/labs/ch05/false-sharing.json');
  await page.goto('playground/#lab=ch05/false-sharing');
  await button(page, 'Run').click();
  sendLab();
  await expect(page.locator('.chart-legend')).toContainText('padded');
});

for (const [lacking, says] of [
  ['Promise.withResolvers', /too old.*Safari or iOS 17\.4/],
  ['window.WebAssembly', /WebAssembly is turned off/],
]) {
  test(`a browser without ${lacking} is told so, and keeps the lesson`, async ({ page }) => {
    await page.addInitScript(`delete ${lacking}`);
    const lab = await openLab(page, LESSON);
    await button(lab, 'Run').click();
    await expect(lab.locator('.browser-notice')).toHaveText(says);
    await expect(lab.locator('.browser-notice')).toBeInViewport();
    await expect(button(lab, 'Stop')).toBeDisabled({ timeout: 1 });
    await expect(lab.locator('.failure')).toHaveCount(0);
    await expect(lab.locator('.listing')).toBeVisible();
  });
}

test.describe('in Safari', () => {
  test.use({
    userAgent:
      'Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) AppleWebKit/605.1.15 (KHTML, like Gecko) Version/18.3 Safari/605.1.15',
  });

  test('a refusal to keep the work is told once, with the export', async ({ page }) => {
    await withoutCompiler(page);
    await page.addInitScript(() => {
      navigator.storage.persist = async () => {
        sessionStorage.asked = Number(sessionStorage.asked ?? 0) + 1;
        return false;
      };
    });
    const asked = () => page.evaluate(() => sessionStorage.asked);
    const lab = await openLab(page, LESSON);
    await focusEditor(lab);
    expect(await asked()).toBeUndefined();
    await paste(page, '/* mine */');
    const download = page.waitForEvent('download');
    await button(lab, 'Export your work').click();
    const exported = await (await (await download).createReadStream()).toArray();
    expect(exported.join('')).toContain('/* mine */');

    await page.reload();
    await focusEditor(lab);
    await paste(page, '/* more */');
    await page.waitForLoadState('networkidle');
    await expect(lab.locator('.storage-note')).toHaveCount(0);
    expect(await asked()).toBe('1');
  });
});
