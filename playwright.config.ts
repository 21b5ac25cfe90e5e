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
      // A test's page closes before optimising Clang, or marking its heap early, could pay off.
      args: ['--js-flags=--no-incremental-marking --wasm-tiering-budget=200000000'],
    },
    actionTimeout: 30_000,
    screenshot: 'only-on-failure',
  },
  projects: [
    { name: 'browser', testDir: 'tests/browser' },
    { name: 'pages', testDir: 'tests/course', testMatch: '*.spec.ts' },
  ],
});
