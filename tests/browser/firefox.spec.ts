// The stock Firefox can stall while a driver is attached, so a script in the page plays the learner.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@playwright/test';
import { Hono } from 'hono';
import { FIREFOX, openPage } from '../../toolchain/browsers.ts';
import { listen } from '../../toolchain/server/listen.ts';
import { siteApp } from '../../toolchain/server/site-app.ts';

const { HOTLOOP_FIREFOX: program, HOTLOOP_SITE_FOLDER: folder } = process.env;
const LESSON = 'ch05/false-sharing/';

/** Runs in Firefox. It returns what the page showed, or how far it got. */
async function learner() {
  const lab = document.querySelector('hotloop-lab');
  const find = (selector) => lab.querySelector(selector);
  const textOf = (selector) => find(selector)?.textContent;
  const until = async (what, isDone) => {
    for (const end = Date.now() + 150_000; !isDone(); ) {
      if (find('.failure') || Date.now() > end) {
        throw new Error(
          `Waiting for ${what}: ${textOf('.failure') ?? textOf('.workbench-status')}`,
        );
      }
      await new Promise((resolve) => setTimeout(resolve, 100));
    }
  };
  const run = async (shows) => {
    find('[data-action="run"]').click();
    await until(shows, () => textOf(shows) && !find('.workbench[data-running]'));
    return textOf(shows);
  };

  await customElements.whenDefined('hotloop-lab');
  const verdict = await run('.result-verdict');
  find('[data-action="edit"]').click();
  await until('the editor', () => find('.monaco-editor textarea') && textOf('.view-lines'));
  const input = find('.monaco-editor textarea');
  input.focus();
  input.dispatchEvent(new KeyboardEvent('keydown', { keyCode: 35, ctrlKey: true, bubbles: true }));
  const line = 'int shown = std::printf("%zu bytes", 2 * sizeof(PaddedCounter));';
  document.execCommand('insertText', false, line);
  await until('the edit', () => textOf('.view-lines').includes('shown'));
  return { verdict, output: await run('.result-output pre'), legend: textOf('.chart-legend') };
}

test('Firefox runs a lab, compiles an edit and runs that', async ({ baseURL }) => {
  test.skip(!program, 'Firefox is not installed.');
  const base = new URL(baseURL).pathname;
  const script = `<script type="module">
    const seen = await (${learner})().catch(({ message }) => ({ message }));
    fetch('/seen', { method: 'POST', body: JSON.stringify(seen) });
  </script>`;
  const seen = Promise.withResolvers();
  const routes = new Hono()
    .get(base + LESSON, (c) => c.html(readFileSync(join(folder, LESSON, 'index.html')) + script))
    .post('/seen', async (c) => c.json(seen.resolve(await c.req.json()) ?? null));
  const { server, origin } = await listen(siteApp(folder, base, undefined, routes), 0);
  const page = openPage(FIREFOX, program, origin + base + LESSON);
  try {
    expect(await Promise.race([seen.promise, page.ended])).toEqual({
      verdict: expect.stringMatching(/^With 2 threads, padded is/),
      output: '256 bytes',
      legend: expect.stringContaining('previous run'),
    });
  } finally {
    await page.close();
    server.close().closeAllConnections();
  }
});
