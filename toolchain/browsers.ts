// Finds this computer's browsers, and opens a page in one with no driver attached.
import { once } from 'node:events';
import { HotloopError } from '../engine/errors.ts';
import { spawnGroup } from '../engine/node/process-group.ts';
import { withScratch } from '../engine/node/scratch.ts';
import { findProgram, isExecutable } from './bootstrap/programs.mjs';

export interface Browser {
  title: string;
  /** The environment variable that names its program. */
  setting: string;
  programs: string[];
  /** Where its installers put it on systems that leave it off the PATH. */
  places: string[];
  debianPackage: string;
  /** The arguments that start it with no window, and with its profile in this folder. */
  headless(profile: string): string[];
}

export const CHROMIUM: Browser = {
  title: 'Chromium',
  setting: 'HOTLOOP_CHROMIUM',
  programs: ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'],
  places: [
    '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
    'C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe',
  ],
  debianPackage: 'chromium',
  headless: (profile) => [
    ...['--headless', '--disable-gpu', '--disable-quic', '--no-first-run', '--disable-sync'],
    ...['--disable-background-networking', '--disable-component-update'],
    // Chromium refuses to start as root with its sandbox on.
    ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
    `--user-data-dir=${profile}`,
  ],
};

export const FIREFOX: Browser = {
  title: 'Firefox',
  setting: 'HOTLOOP_FIREFOX',
  programs: ['firefox-esr', 'firefox'],
  places: [
    '/Applications/Firefox.app/Contents/MacOS/firefox',
    'C:\\Program Files\\Mozilla Firefox\\firefox.exe',
  ],
  debianPackage: 'firefox-esr',
  headless: (profile) => ['--headless', '--no-remote', '--profile', profile],
};

export function findInstalled({ setting, programs, places }: Browser): string | undefined {
  const chosen = process.env[setting];
  if (!chosen) return findProgram(programs) ?? places.find(isExecutable);
  const path = isExecutable(chosen) ? chosen : findProgram([chosen]);
  if (!path)
    throw new HotloopError(
      'setup',
      `${setting} is set to ${chosen}, but there is no such program.`,
    );
  return path;
}

export function advice({ title, setting, debianPackage }: Browser): string {
  const install = `sudo apt install ${debianPackage}`;
  return `${title} was not found. Install it (${install}), or set ${setting} to its path.`;
}

export interface OpenPage {
  /** Settles when the browser has ended, for whatever reason. */
  ended: Promise<void>;
  close(): Promise<void>;
}

/** A driver would slow the code down, and can stall Firefox. So the page must report by itself. */
export function openPage(browser: Browser, program: string, url: string): OpenPage {
  const closing = Promise.withResolvers<void>();
  const ended = withScratch(async (profile) => {
    const args = [...browser.headless(profile), url];
    const { child, kill } = spawnGroup(program, args, { stdio: 'ignore' });
    void closing.promise.then(kill);
    await once(child, 'exit').catch(() => {});
  });
  const close = (): Promise<void> => {
    closing.resolve();
    return ended;
  };
  return { ended, close };
}
