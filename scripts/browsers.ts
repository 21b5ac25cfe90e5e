import { existsSync } from 'node:fs';
import { chromium } from '@playwright/test';
import { HotloopError } from '../engine/errors.ts';
import { advice, type Browser, CHROMIUM, FIREFOX, findInstalled } from '../toolchain/browsers.ts';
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
  await installFromDebian([browser.debianPackage]);
  return findInstalled(browser);
}

/** The settings that tell the tests and the benchmarks where the browsers are. */
export async function ensureBrowsers(): Promise<Record<string, string>> {
  const chrome =
    findInstalled(CHROMIUM) ?? (await fromPlaywright()) ?? (await fromDebian(CHROMIUM));
  if (!chrome) throw new HotloopError('setup', advice(CHROMIUM));
  // Only the stock Firefox will do, as that is what learners have. Playwright's is patched.
  const firefox = findInstalled(FIREFOX) ?? (await fromDebian(FIREFOX));
  if (!firefox && process.env.CI) throw new HotloopError('setup', advice(FIREFOX));
  if (!firefox) console.error(`${advice(FIREFOX)} Its tests will be skipped.`);
  return { [CHROMIUM.setting]: chrome, [FIREFOX.setting]: firefox ?? '' };
}
