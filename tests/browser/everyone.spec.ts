// With no pointer, with a screen reader, and on a phone. challenge.spec.ts works a challenge by
// keyboard, and the course's tests run axe on every page.
import { devices, expect, test } from '@playwright/test';
import { tabTo, typeOver, violations } from '../support/access.ts';
import { button, finished, openLab } from '../support/page.ts';

test('a lab can be done by keyboard alone, and its result is announced', async ({ page }) => {
  const lab = await openLab(page, 'ch01/free-lunch/');
  await tabTo(button(lab, 'Run'));
  await page.keyboard.press('Enter');
  await finished(lab);
  await expect(
    lab.getByRole('status').filter({ hasText: /x (faster|slower|as fast)/ }),
  ).toBeVisible();
  await tabTo(lab.locator('.result-table summary'));
  await page.keyboard.press('Enter');
  await expect(lab.getByRole('table')).toBeVisible();
  expect(await violations(page)).toEqual([]);

  await page.reload();
  await typeOver(lab, 'int main() { return missing; }');
  await expect(button(lab, 'Run')).toBeFocused();
  await page.keyboard.press('Enter');
  await expect(lab.getByRole('alert')).toContainText(/Line 1.*missing/);
  expect(await violations(page)).toEqual([]);
});

test.describe('on a phone', () => {
  const { defaultBrowserType: _, ...phone } = devices['Pixel 7'];
  test.use(phone);

  test('a lab runs, is edited by touch, and takes no more memory than the phone has', async ({
    page,
  }) => {
    const lab = await openLab(page, 'ch01/free-lunch/');
    await button(lab, 'Run').tap();
    await finished(lab);
    await expect(lab.locator('canvas')).toBeVisible();

    await button(lab, 'Edit the code').tap();
    const code = lab.getByRole('textbox', { name: 'C++ source' });
    await code.fill(
      [
        '#include <cstdio>',
        '#include <cstdlib>',
        'int main() {',
        '  void* volatile all = std::malloc(600 << 20);',
        '  std::puts(all ? "granted" : "refused")',
      ].join('\n'),
    );
    await button(lab, 'Run').tap();
    await expect(lab.locator('.touch-gutter .error-line').first()).toHaveText('5');
    await code.press('ControlOrMeta+End');
    await button(lab, 'Type ;').tap();
    await page.keyboard.press('Enter');
    await button(lab, 'Type }').tap();
    await expect(code).toHaveValue(/;\n {2}\}$/);

    await page.reload();
    await button(lab, 'Run').tap();
    await expect(lab.locator('.result-output')).toContainText('refused');
    expect(await violations(page)).toEqual([]);
  });
});
