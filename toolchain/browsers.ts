// Where this computer's browsers are.
import { HotloopError } from '../engine/errors.ts';
import { findProgram, isExecutable } from './bootstrap/programs.mjs';

export interface Browser {
  title: string;
  /** The environment variable that names its program. */
  setting: string;
  programs: string[];
  /** Where its installers put it on systems that leave it off the PATH. */
  places: string[];
  debianPackage: string;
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
