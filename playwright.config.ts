import { defineConfig } from '@playwright/test';
import { freePort } from './tests/browser/support/free-port.ts';
import { BASE_PATH } from './tests/browser/support/site.ts';

// Workers read this file again; they inherit the port that the first reading chose.
process.env.TEST_SITE_PORT ??= String(await freePort());
const site = `http://127.0.0.1:${process.env.TEST_SITE_PORT}${BASE_PATH}/`;

export default defineConfig({
  testDir: 'tests/browser',
  fullyParallel: true,
  // Tests spend much of their time waiting, so three keep two cores busy.
  workers: 3,
  forbidOnly: Boolean(process.env.CI),
  reporter: 'list',
  timeout: 120_000,
  expect: { timeout: 15_000 },
  use: {
    baseURL: process.env.TEST_SITE ?? site,
    actionTimeout: 20_000,
    launchOptions: { executablePath: process.env.CHROME_PATH || undefined }
  },
  // TEST_SITE names a server that is already running, such as `npm run dev`.
  webServer: process.env.TEST_SITE
    ? undefined
    : {
        command: `npx tsx tests/browser/support/serve.ts ${process.env.TEST_SITE_PORT}`,
        url: site,
        timeout: 300_000
      }
});
