import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { inflateSync } from 'node:zlib';
import { expect, test } from '@playwright/test';
import Papa from 'papaparse';
import { withScratch } from '../../engine/node/scratch.ts';
import { buildDownload, execute, unpack } from '../support/cmake.ts';
import {
  button,
  drop,
  openLab,
  openPlayground,
  run,
  setCode,
  watchErrors,
  withoutCompiler,
} from '../support/page.ts';
import { lacks, programText } from '../support/programs.ts';

const code = (workbench) => workbench.locator('.view-lines');
const output = (workbench) => workbench.locator('.result-output pre');
const file = (name, buffer) => ({ name, mimeType: 'text/plain', buffer });

async function download(page, format) {
  const [saved] = await Promise.all([
    page.waitForEvent('download'),
    button(page, `Download ${format}`).click(),
  ]);
  return readFileSync(await saved.path());
}

test('pasted code runs and downloads, and its names stay text', async ({ page }) => {
  const errors = watchErrors(page);
  const workbench = await openPlayground(page);
  await setCode(workbench, programText('quick-bench.cpp'));
  await run(workbench);
  await expect(workbench.locator('.result-verdict')).toContainText('<img src=x onerror=alert(1)>');
  await expect(workbench.locator('.result-source')).toContainText('Answers are unchecked.');
  await expect(workbench.locator('img')).toHaveCount(0);

  const json = JSON.parse(await download(page, 'JSON'));
  expect(json.benchmarks[1]).toMatchObject({ name: '=HYPERLINK("x", "y")', time_unit: 'ns' });
  expect(json.comparisons).toHaveLength(1);

  const [head, , second] = Papa.parse(String(await download(page, 'CSV'))).data;
  expect(head.slice(0, 4)).toEqual(['name', 'iterations', 'real_time', 'cpu_time']);
  expect(Number(second[2])).toBe(json.benchmarks[1].real_time);
  expect([...head, ...second].filter((cell) => /^[=@]/.test(cell))).toEqual([]);
  expect(second).toContain("'=1+1");

  const png = await download(page, 'PNG');
  expect(String(png.subarray(1, 4))).toBe('PNG');
  expect(png.readUInt32BE(16)).toBeGreaterThan(800);

  await test.step('warnings about the measurement are shown', async () => {
    await page.evaluate(() => Object.defineProperty(document, 'hidden', { value: true }));
    await setCode(workbench, programText('optimised-away.cpp'));
    await run(workbench);
    await expect(workbench.locator('[data-kind="optimised-away"]')).toContainText('DoNotOptimize');
    await expect(workbench.locator('[data-kind="hidden-tab"]')).toBeVisible();
  });

  await test.step('it downloads as a CMake project, whose results go back on the chart', async (step) => {
    step.skip(lacks('cmake', 'make'), 'CMake is not installed.');
    await setCode(workbench, programText('leaning.cpp'));
    await run(workbench);
    await expect(workbench.locator('.result-verdict')).toHaveText(/^leaning takes/);
    const saved = page.waitForEvent('download');
    await button(workbench, 'Download as CMake').click();

    await withScratch(async (folder) => {
      await unpack(await (await saved).path(), folder);
      const program = await buildDownload(folder, 'main');
      const { stdout } = await execute(program, ['--benchmark_out=results.json'], { cwd: folder });
      expect(stdout).toMatch(/^leaning +[\d.]+ .*check=/m);
      await expect(execute(program, ['--benchmark_filtre=a'])).rejects.toThrow(
        /does not understand/,
      );
      await drop(workbench, 'results.json', readFileSync(join(folder, 'results.json'), 'utf8'));
    });
    await expect(workbench.locator('.chart-legend')).toHaveText(
      /your browser.*native, from a file/,
    );
  });
  expect(errors).toEqual([]);
});

test('opened and dropped files build together, with the options chosen', async ({ page }) => {
  const workbench = await openPlayground(page);
  const main = `#include <cstdio>
    #include "größe.h"
    int main() { std::printf("%d %d %ld", size(), kSimd, __cplusplus / 100); }`;
  await page
    .locator('input[name=files]')
    .setInputFiles([
      file('my main.C', Buffer.from(`\uFEFF${main.replaceAll('\n', '\r\n')}`, 'utf16le')),
      file('size.cc', Buffer.from('int size() { return __OPTIMIZE_SIZE__ + 41; }')),
    ]);
  await expect(button(workbench, 'size.cc')).toBeVisible();

  const dataTransfer = await page.evaluateHandle(() => {
    const header = 'int size();\n#ifndef __wasm_simd128__\nconstexpr int kSimd = 0;\n#endif';
    const transfer = new DataTransfer();
    transfer.items.add(new File([header], 'größe.h'));
    return transfer;
  });
  await code(workbench).dispatchEvent('drop', { dataTransfer });
  await expect(button(workbench, 'größe.h')).toHaveAttribute('aria-current', 'true');

  await run(workbench);
  await expect(workbench.locator('.failure')).toContainText("undeclared identifier 'kSimd'");
  await expect(button(workbench, 'my main.C')).toHaveAttribute('aria-current', 'true');

  await page.getByLabel('Optimisation level').selectOption('Os');
  await page.getByLabel('Language standard').selectOption('c++17');
  await page.getByLabel('SIMD').uncheck();
  await page.reload();
  await expect(page.getByLabel('SIMD')).not.toBeChecked();
  await run(workbench);
  await expect(output(workbench)).toHaveText('42 0 2017');
});

test('sources that are not text, or are too large, are refused and change nothing', async ({
  page,
}) => {
  const workbench = await openPlayground(page);
  for (const [picked, message] of [
    [file('picture.cpp', Buffer.from('GIF89a picture\0')), 'is not a text file'],
    [file('big.cpp', Buffer.alloc(3e6, ' ')), 'larger than the limit of 1 MiB'],
  ]) {
    await page.locator('input[name=files]').setInputFiles(picked);
    await expect(workbench.locator('.workbench-notice')).toContainText(message);
    await expect(code(workbench)).toContainText('growing');
  }
});

test('a link holds the code, never runs, and overwrites nothing', async ({ page, browser }) => {
  await withoutCompiler(page);
  const workbench = await openPlayground(page);
  await setCode(workbench, '// from a friend');
  await page.getByLabel('Optimisation level').selectOption('O3');
  await button(page, 'Share').click();
  await expect(page.getByText('Copied.')).toBeVisible();
  const link = await page.evaluate(() => navigator.clipboard.readText());

  const { baseURL, permissions } = test.info().project.use;
  const other = await browser.newPage({ baseURL, permissions });
  await withoutCompiler(other);
  const theirs = await openPlayground(other);
  await setCode(theirs, '// my own work');
  await other.goto('about:blank');
  const requests = [];
  other.on('request', (request) => requests.push(request.url()));
  await other.goto(link, { waitUntil: 'networkidle' });
  await expect(code(theirs)).toHaveText(/from\sa\sfriend/);
  await expect(other.getByLabel('Optimisation level')).toHaveValue('O3');
  expect(requests.filter((url) => /\.zst|\.wasm|runner/.test(url))).toEqual([]);

  await setCode(theirs, '// changed');
  await other.getByLabel('Project').selectOption({ index: 1 });
  await expect(code(theirs)).toHaveText(/my\sown\swork/);

  await other.goto(link.slice(0, -10));
  await expect(theirs.locator('.workbench-notice')).toContainText('This link is damaged');
  await expect(code(theirs)).toHaveText(/my\sown\swork/);
  await other.close();
});

test('a lab opens in the playground, precompiled or with its edits', async ({ page }) => {
  const requests = [];
  page.on('request', (request) => requests.push(request.url()));
  const open = page.getByRole('link', { name: 'Open in the playground' }).first();
  await openLab(page, 'ch01/free-lunch/');
  await open.click();
  const workbench = page.locator('.playground .workbench');
  await expect(code(workbench)).toContainText('drop_by_drop');
  await run(workbench);
  await expect(workbench.locator('.result-verdict')).toHaveText(/^step_by_step is/);
  expect(requests.filter((url) => url.endsWith('.zst'))).toEqual([]);

  await withoutCompiler(page);
  await setCode(await openLab(page, 'ch01/free-lunch/'), '// edited in the lesson');
  await expect(open).toHaveAttribute('href', /#code=/);
  await open.click();
  await expect(code(workbench)).toHaveText(/edited\sin\sthe\slesson/);
});

test('the Compiler tab links code to source, marks the gutter and shows a diff', async ({
  page,
}) => {
  const errors = watchErrors(page);
  const lab = await openLab(page, 'ch03/branchless/');
  await lab.getByRole('tab', { name: 'Compiler' }).click();
  const compiled = lab.getByRole('group', { name: 'Compiled code' });
  await expect(lab.getByLabel('Function').locator('option:checked')).toHaveText('with_branch');

  await compiled.getByText('i32.store').click();
  const top = async (locator) => (await locator.boundingBox()).y;
  const addition = lab.locator('.view-line', { hasText: /\+=\sorder\.amount;/ });
  await expect.poll(() => top(lab.locator('.linked-line'))).toBe(await top(addition));

  await lab.locator('.view-line', { hasText: /amount\s\*\sorder/ }).click();
  await expect(lab.getByLabel('Function').locator('option:checked')).toHaveText('without_branch');
  await expect(
    compiled
      .locator('.linked', { hasText: 'i32.mul' })
      .or(compiled.locator('.linked', { hasText: 'select' })),
  ).toBeVisible();

  await lab.locator('.workbench-editor .remark-sign.not-vectorised').first().hover();
  await expect(page.locator('.monaco-hover:visible')).toContainText('loop not vectorized');

  await lab.getByLabel('Compare with').selectOption({ label: 'Against with_branch' });
  await expect(compiled.locator('.added', { hasText: 'br_if' })).toHaveCount(1);
  await lab.getByLabel('Show as').selectOption('ir');
  await lab.getByLabel('Compare with').selectOption({ label: 'Against -O0' });
  await expect(compiled.locator('.added', { hasText: 'alloca' }).first()).toBeVisible();

  const href = await lab.getByRole('link', { name: /Compiler Explorer/ }).getAttribute('href');
  const packed = href.replace('https://godbolt.org/clientstate/', '');
  const [session] = JSON.parse(inflateSync(Buffer.from(packed, 'base64url'))).sessions;
  expect(session.source).toMatch(/class Random.*void without_branch/s);
  expect(session.source).not.toMatch(/#include <hotloop.h>/);
  expect(href.length).toBeLessThan(8000);
  expect(errors).toEqual([]);
});
