import AxeBuilder from '@axe-core/playwright';
import { expect } from '@playwright/test';

/** Lists the accessibility violations that axe finds on the page, in the light and dark themes. */
export async function violations(page) {
  const found = [];
  for (const theme of ['light', 'dark']) {
    await page.evaluate((name) => {
      document.documentElement.dataset.theme = name;
    }, theme);
    const axe = new AxeBuilder({ page }).setLegacyMode().options({ resultTypes: ['violations'] });
    // A theme changes only colours.
    if (theme === 'dark') axe.withRules(['color-contrast', 'link-in-text-block']);
    for (const { id, nodes } of (await axe.analyze()).violations) {
      const described = ({ target, any }) => `${theme}, ${id}: ${target} ${any[0]?.message ?? ''}`;
      found.push(...nodes.map(described));
    }
  }
  return found;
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
