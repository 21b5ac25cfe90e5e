import { existsSync } from 'node:fs';
import { chromium } from '@playwright/test';
import { findProgram, isExecutable, run, SetupError } from '../setup/processes.mjs';
import { step } from '../setup/progress.mjs';
import { packageScript } from './tools.ts';

interface Browser {
  title: string;
  /** The environment variable that names its program. */
  setting: string;
  programs: string[];
  /** Where its installers put it on systems that leave it off the PATH. */
  places: string[];
  debianPackage: string;
}

const CHROMIUM: Browser = {
  title: 'Chromium',
  setting: 'HOTLOOP_CHROMIUM',
  programs: ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'],
  places: [
    '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
    'C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe',
  ],
  debianPackage: 'chromium',
};

const FIREFOX: Browser = {
  title: 'Firefox',
  setting: 'HOTLOOP_FIREFOX',
  programs: ['firefox-esr', 'firefox'],
  places: [
    '/Applications/Firefox.app/Contents/MacOS/firefox',
    'C:\\Program Files\\Mozilla Firefox\\firefox.exe',
  ],
  debianPackage: 'firefox-esr',
};

function findInstalled({ setting, programs, places }: Browser): string | undefined {
  const chosen = process.env[setting];
  if (!chosen) return findProgram(programs) ?? places.find(isExecutable);
  const path = isExecutable(chosen) ? chosen : findProgram([chosen]);
  if (!path) throw new SetupError(`${setting} is set to ${chosen}, but there is no such program.`);
  return path;
}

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
  const apt = findProgram(['apt-get']);
  if (!apt || process.getuid?.() !== 0) return undefined;
  const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' };
  const title = `Running as root, so installing Debian's ${browser.debianPackage} package system-wide`;
  await step(title, async (onLine) => {
    // This finishes an installation that was interrupted, without which apt refuses to go on.
    await run('dpkg', ['--configure', '--pending'], { env, onLine });
    await run(apt, ['update'], { env, onLine });
    const install = ['install', '--yes', '--no-install-recommends', browser.debianPackage];
    await run(apt, install, { env, onLine });
  });
  return findInstalled(browser);
}

function advice({ title, setting, debianPackage }: Browser): string {
  const install = `sudo apt install ${debianPackage}`;
  return `${title} was not found. Install it (${install}), or set ${setting} to its path.`;
}

/** The settings that tell the tests and the benchmarks where the browsers are. */
export async function ensureBrowsers(): Promise<Record<string, string>> {
  const chrome =
    findInstalled(CHROMIUM) ?? (await fromPlaywright()) ?? (await fromDebian(CHROMIUM));
  if (!chrome) throw new SetupError(advice(CHROMIUM));
  // Only the stock Firefox will do, as that is what learners have. Playwright's is patched.
  const firefox = findInstalled(FIREFOX) ?? (await fromDebian(FIREFOX));
  if (!firefox && process.env.CI) throw new SetupError(advice(FIREFOX));
  if (!firefox) console.error(`${advice(FIREFOX)} Its tests will be skipped.`);
  return { [CHROMIUM.setting]: chrome, [FIREFOX.setting]: firefox ?? '' };
}
