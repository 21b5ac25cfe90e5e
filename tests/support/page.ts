import { expect } from '@playwright/test';

export const button = (scope, name) => scope.getByRole('button', { name, exact: true });

export async function openLab(page, path = 'ch05/false-sharing/', index = 0) {
  await page.goto(path);
  return page.locator('hotloop-lab').nth(index);
}

export async function finished(workbench) {
  await expect(button(workbench, 'Stop')).toBeDisabled({ timeout: 150_000 });
}

export async function run(workbench) {
  await button(workbench, 'Run').click();
  await finished(workbench);
}

export async function focusEditor(workbench) {
  // The button goes once the editor is open, and some pages open it by themselves at any moment.
  await button(workbench, 'Edit the code').evaluateAll(([edit]) => edit?.click());
  await workbench.locator('.workbench-editor .view-lines').click();
}

/** Pastes, because typing would close brackets and indent lines by itself. */
export async function paste(page, text) {
  await page.evaluate((code) => navigator.clipboard.writeText(code), text);
  await page.keyboard.press('ControlOrMeta+v');
}

export async function setCode(workbench, text) {
  await focusEditor(workbench);
  await workbench.page().keyboard.press('ControlOrMeta+a');
  await paste(workbench.page(), text);
}

/** Collects what a page's console and its scripts complain of. */
export function watchErrors(page) {
  const errors = [];
  page.on('pageerror', (error) => errors.push(error.message));
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  return errors;
}

export async function openPlayground(page, fragment = '') {
  await page.goto(`playground/${fragment}`);
  await expect(page.locator('.workbench-editor .view-lines')).toBeVisible();
  return page.locator('.workbench');
}

/** From now on, each timer that the page sets for `ms` goes off after `insteadMs`. */
export function replaceTimers(page, ms, insteadMs) {
  return page.evaluate(
    ([asked, instead]) => {
      window.realSetTimeout ??= window.setTimeout;
      window.setTimeout = (work, delay) =>
        window.realSetTimeout(work, delay === asked ? instead : delay);
    },
    [ms, insteadMs],
  );
}

/** An edit starts the compiler, which takes seconds. A test that runs nothing can do without. */
export function withoutCompiler(page) {
  return page.context().route('**/*.zst', (route) => route.abort());
}

const HELLO = '#include <cstdio>\nint main() { std::printf("%d", 6 * 7); }';

/** Proves that the workbench can still compile and run. */
export async function expectWorking(workbench) {
  await setCode(workbench, HELLO);
  await run(workbench);
  await expect(workbench.locator('.result-output pre')).toHaveText('42');
  await expect(workbench.locator('.problem')).toHaveCount(0);
}

export async function drop(target, name, text) {
  const dataTransfer = await target.page().evaluateHandle(
    ([fileName, content]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([content], fileName));
      return transfer;
    },
    [name, text],
  );
  await target.dispatchEvent('drop', { dataTransfer });
}
