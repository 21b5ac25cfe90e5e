// Finds this computer's browsers, and opens a page in one with no driver attached.
import { once } from 'node:events';
import { execa } from 'execa';
import { HotloopError } from '../engine/errors.ts';
import { spawnGroup } from '../engine/node/process-group.ts';
import { withScratch } from '../engine/node/scratch.ts';
import { findProgram, isExecutable } from './bootstrap/programs.mjs';

interface Command {
  program: string;
  args: string[];
  /** Variables to add to the environment. */
  env?: Record<string, string>;
}

export interface Browser {
  title: string;
  /** The environment variable that names its program. */
  setting: string;
  programs: string[];
  /** Where its installers put it on systems that leave it off the PATH. */
  places: string[];
  debianPackages: string[];
  /** The command that starts it, with no window if it can, and with its profile in this folder. */
  command(program: string, profile: string): Command;
  /** The argument that prints its name and version, for a browser that does not tell its pages. */
  versionFlag?: string;
}

export const CHROMIUM: Browser = {
  title: 'Chromium',
  setting: 'HOTLOOP_CHROMIUM',
  programs: ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'],
  places: [
    '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
    'C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe',
  ],
  debianPackages: ['chromium'],
  command: (program, profile) => ({
    program,
    args: [
      ...['--headless', '--disable-gpu', '--disable-quic', '--no-first-run', '--disable-sync'],
      ...['--disable-background-networking', '--disable-component-update'],
      // Chromium refuses to start as root with its sandbox on.
      ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
      `--user-data-dir=${profile}`,
    ],
  }),
};

export const FIREFOX: Browser = {
  title: 'Firefox',
  setting: 'HOTLOOP_FIREFOX',
  programs: ['firefox-esr', 'firefox'],
  places: [
    '/Applications/Firefox.app/Contents/MacOS/firefox',
    'C:\\Program Files\\Mozilla Firefox\\firefox.exe',
  ],
  debianPackages: ['firefox-esr'],
  command: (program, profile) => ({
    program,
    args: ['--headless', '--no-remote', '--profile', profile],
  }),
};

/** With the last two options, Xvfb makes no lock file or socket file that killing it would leave. */
const XVFB_OPTIONS = '-screen 0 1440x900x24 -displayfd 1 -nolisten unix';

/** Runs a program that needs a display on a virtual one, or else in a window on the real one. */
function withDisplay(command: Command): Command {
  const xvfb = findProgram(['xvfb-run']);
  if (xvfb) {
    const args = ['--auto-servernum', '--server-args', XVFB_OPTIONS, command.program];
    const env = { ...command.env, GDK_BACKEND: 'x11' };
    return { program: xvfb, args: [...args, ...command.args], env };
  }
  if (process.env.DISPLAY || process.env.WAYLAND_DISPLAY) return command;
  const remedy = 'Install a virtual one (sudo apt install xvfb xauth).';
  throw new HotloopError('setup', `WebKitGTK needs a display, and there is none. ${remedy}`);
}

/** Safari's engine as Linux has it, in the small browser that comes with the library. */
export const WEBKIT: Browser = {
  title: "WebKitGTK's MiniBrowser",
  setting: 'HOTLOOP_WEBKIT',
  programs: ['MiniBrowser'],
  places: ['lib/x86_64-linux-gnu', 'lib/aarch64-linux-gnu', 'libexec', 'lib'].map(
    (folder) => `/usr/${folder}/webkit2gtk-4.1/MiniBrowser`,
  ),
  debianPackages: ['libwebkit2gtk-4.1-0', 'xvfb', 'xauth'],
  command: (program, profile) =>
    withDisplay({
      program,
      args: [],
      env: {
        // Unlike Safari, WebKitGTK gives even an isolated page no shared memory by default.
        JSC_useSharedArrayBuffer: '1',
        // Without a GPU, compositing would take a core from the benchmark.
        WEBKIT_DISABLE_COMPOSITING_MODE: '1',
        // GTK would otherwise start a message bus, which would outlive the browser.
        DBUS_SESSION_BUS_ADDRESS: 'disabled:',
        XDG_CACHE_HOME: profile,
        XDG_CONFIG_HOME: profile,
        XDG_DATA_HOME: profile,
        TMPDIR: profile,
      },
    }),
  versionFlag: '--version',
};

/** Safari has no headless mode and no throwaway profile, so the page opens in a tab that stays. */
export const SAFARI: Browser = {
  title: 'Safari',
  setting: WEBKIT.setting,
  programs: [],
  places: ['/Applications/Safari.app'],
  debianPackages: [],
  command: (program) => ({ program: '/usr/bin/open', args: ['-W', '-a', program] }),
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

export function advice({ title, setting, debianPackages }: Browser): string {
  const how = process.platform === 'linux' ? ` (sudo apt install ${debianPackages.join(' ')})` : '';
  return `${title} was not found. Install it${how}, or set ${setting} to its path.`;
}

/** Such as "WebKitGTK 2.50.6". It is undefined for a browser whose pages can tell. */
export async function askVersion(browser: Browser, path: string): Promise<string | undefined> {
  const { versionFlag, title } = browser;
  if (!versionFlag) return undefined;
  return withScratch(async (profile) => {
    const { program, args, env } = browser.command(path, profile);
    const { failed, stdout, stderr } = await execa(program, [...args, versionFlag], {
      env,
      reject: false,
    });
    if (failed) throw new HotloopError('setup', `${title} does not start.`, { log: stderr });
    return stdout.trim();
  });
}

export interface OpenPage {
  /** Settles when the browser has ended, for whatever reason. */
  ended: Promise<void>;
  close(): Promise<void>;
}

/** A driver would slow the code down, and can stall Firefox. So the page must report by itself. */
export function openPage(browser: Browser, path: string, url: string): OpenPage {
  const closing = Promise.withResolvers<void>();
  const ended = withScratch(async (profile) => {
    const { program, args, env } = browser.command(path, profile);
    const { child, kill } = spawnGroup(program, [...args, url], {
      stdio: 'ignore',
      env: { ...process.env, ...env },
    });
    void closing.promise.then(kill);
    await once(child, 'exit').catch(() => {});
  });
  const close = (): Promise<void> => {
    closing.resolve();
    return ended;
  };
  return { ended, close };
}
