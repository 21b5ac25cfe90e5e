import { defineConfig } from '@playwright/test';

// Use `npm test`, which builds and serves the site, finds the browsers, and sets these variables.
export default defineConfig({
  // One more than the cores of a small machine, since tests also wait.
  workers: 3,
  fullyParallel: true,
  timeout: 240_000,
  expect: { timeout: 60_000 },
  forbidOnly: Boolean(process.env.CI),
  reporter: 'list',
  use: {
    baseURL: process.env.HOTLOOP_SITE_URL,
    viewport: { width: 1440, height: 900 },
    permissions: ['clipboard-read', 'clipboard-write'],
    launchOptions: {
      executablePath: process.env.HOTLOOP_TEST_BROWSER,
      // Each test's page would validate all of Clang and start to optimise it, and then close.
      args: ['--js-flags=--wasm-lazy-validation --wasm-tiering-budget=200000000'],
    },
    actionTimeout: 30_000,
    screenshot: 'only-on-failure',
  },
  projects: [
    { name: 'browser', testDir: 'tests/browser' },
    { name: 'pages', testDir: 'tests/course', testMatch: '*.spec.ts' },
  ],
});
