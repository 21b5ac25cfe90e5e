import { expect } from '@playwright/test';
import axe from 'axe-core';
import { button, paste } from './page.ts';

/** What axe finds wrong with the page as it stands, in light and in dark. */
export async function violations(page) {
  if (!(await page.evaluate(() => 'axe' in window))) await page.evaluate(axe.source);
  return page.evaluate(async () => {
    const found = [];
    // A theme changes only colours.
    const themes = { light: {}, dark: { runOnly: ['color-contrast', 'link-in-text-block'] } };
    for (const [theme, rules] of Object.entries(themes)) {
      document.documentElement.dataset.theme = theme;
      const { violations } = await window.axe.run({ ...rules, resultTypes: ['violations'] });
      for (const { id, nodes } of violations) {
        const described = ({ target, any }) =>
          `${theme}, ${id}: ${target} ${any[0]?.message ?? ''}`;
        found.push(...nodes.map(described));
      }
    }
    return found;
  });
}

/** Presses Tab until the control has the focus, as someone with no pointer must. */
export async function tabTo(control, key = 'Tab') {
  await expect(control).toBeAttached();
  for (let presses = 0; presses < 400; presses++) {
    if (await control.evaluate((one) => one === document.activeElement)) return;
    await control.page().keyboard.press(key);
  }
  throw new Error(`${key} never reaches ${control}.`);
}

/** Opens the editor, replaces its code and leaves it again, all by keyboard. */
export async function typeOver(workbench, text) {
  const { keyboard } = workbench.page();
  await tabTo(button(workbench, 'Edit the code'));
  await keyboard.press('Enter');
  await expect(workbench.getByRole('textbox', { name: /Escape leaves/ })).toBeFocused();
  await expect(workbench.getByText('leaves the editor')).toBeVisible();
  await keyboard.press('ControlOrMeta+a');
  await paste(workbench.page(), text);
  await keyboard.press('Escape');
}
