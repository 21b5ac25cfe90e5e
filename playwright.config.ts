import { defineConfig } from '@playwright/test';

// Use `npm test`, which builds and serves the site, finds the browsers, and sets these variables.
export default defineConfig({
  workers: 2,
  fullyParallel: true,
  timeout: 240_000,
  expect: { timeout: 60_000 },
  forbidOnly: Boolean(process.env.CI),
  reporter: 'list',
  use: {
    baseURL: process.env.HOTLOOP_SITE_URL,
    viewport: { width: 1440, height: 900 },
    permissions: ['clipboard-read', 'clipboard-write'],
    launchOptions: { executablePath: process.env.HOTLOOP_TEST_BROWSER },
    actionTimeout: 30_000,
    screenshot: 'only-on-failure',
  },
  projects: [
    { name: 'browser', testDir: 'tests/browser' },
    { name: 'pages', testDir: 'tests/course', testMatch: '*.spec.ts' },
  ],
});
