import { existsSync } from 'node:fs';
import { chromium } from '@playwright/test';
import { HotloopError } from '../engine/errors.ts';
import { findProgram } from '../toolchain/bootstrap/programs.mjs';
import {
  advice,
  type Browser,
  CHROMIUM,
  FIREFOX,
  findInstalled,
  WEBKIT,
} from '../toolchain/browsers.ts';
import { step } from '../toolchain/progress.ts';
import { run } from '../toolchain/run.ts';
import { installFromDebian } from './debian.ts';
import { packageScript } from './tools.ts';

async function fromPlaywright(): Promise<string | undefined> {
  const path = chromium.executablePath();
  if (existsSync(path)) return path;
  const command = [
    packageScript('@playwright/test', 'playwright'),
    'install',
    '--no-shell',
    'chromium',
  ];
  try {
    await step("Downloading Playwright's Chromium", (onLine) =>
      run(process.execPath, command, { onLine }),
    );
    return path;
  } catch {
    console.error("Playwright's Chromium could not be downloaded.");
    return undefined;
  }
}

async function fromDebian(browser: Browser): Promise<string | undefined> {
  await installFromDebian(browser.debianPackages);
  return findInstalled(browser);
}

/** A browser whose tests are skipped where it cannot be had, except in CI. */
function optional(browser: Browser, path: string | undefined): string {
  if (!path && process.env.CI) throw new HotloopError('setup', advice(browser));
  if (!path) console.error(`${advice(browser)} Its tests will be skipped.`);
  return path ?? '';
}

/** WebKitGTK exists only on Linux, and the tests run it on a virtual display. */
async function findWebKit(): Promise<string> {
  if (process.platform !== 'linux') return '';
  const find = (): string | undefined =>
    findProgram(['xvfb-run']) && findProgram(['xauth']) && findInstalled(WEBKIT);
  if (!find()) await installFromDebian(WEBKIT.debianPackages);
  return optional(WEBKIT, find());
}

/** Chromium's engine without its windows and toolbars, which halves what each test's page costs. */
async function findHeadlessShell(): Promise<string | undefined> {
  const name = 'chromium-headless-shell';
  // Not every release of Debian has it, and the whole Chromium does the same job.
  if (!findProgram([name])) await installFromDebian([name]).catch(() => {});
  return findProgram([name]);
}

/** The environment variables that tell the tests and the benchmarks where the browsers are. */
export async function ensureBrowsers(): Promise<Record<string, string>> {
  const chrome =
    findInstalled(CHROMIUM) ?? (await fromPlaywright()) ?? (await fromDebian(CHROMIUM));
  if (!chrome) throw new HotloopError('setup', advice(CHROMIUM));
  // Only the stock Firefox will do, as that is what learners have. Playwright's is patched.
  const firefox = optional(FIREFOX, findInstalled(FIREFOX) ?? (await fromDebian(FIREFOX)));
  const shell = process.env[CHROMIUM.setting] ? undefined : await findHeadlessShell();
  return {
    [CHROMIUM.setting]: chrome,
    [FIREFOX.setting]: firefox,
    [WEBKIT.setting]: await findWebKit(),
    HOTLOOP_TEST_BROWSER: shell ?? chrome,
  };
}
