// With no pointer, with a screen reader, and on a phone. The course's tests run axe on every page.
import { devices, expect, test } from '@playwright/test';
import { Course } from '../../engine/node/course.ts';
import { ROOT } from '../../engine/node/paths.ts';
import { tabTo, violations } from '../support/access.ts';
import { button, finished, openLab, paste } from '../support/page.ts';

async function typeOver(workbench, text) {
  const { keyboard } = workbench.page();
  await tabTo(button(workbench, 'Edit the code'));
  await keyboard.press('Enter');
  await expect(workbench.getByRole('textbox', { name: /Escape leaves/ })).toBeFocused();
  await expect(workbench.getByText('leaves the editor')).toBeVisible();
  await keyboard.press('ControlOrMeta+a');
  await paste(workbench.page(), text);
  await keyboard.press('Escape');
}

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

test('so can a challenge', async ({ page }) => {
  const id = 'ch03/filter-without-guessing';
  await page.goto(`challenges/${id}/`);
  const workbench = page.locator('.workbench');
  await typeOver(workbench, new Course(ROOT).challenge(id).reference);
  await tabTo(button(workbench, 'Grade'));
  await page.keyboard.press('Enter');
  await finished(workbench);
  await expect(workbench.locator('.grade-tests summary')).toContainText('15 of 15');
  await expect(workbench.getByRole('status').filter({ hasText: /correct|starter/i })).toBeVisible();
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
