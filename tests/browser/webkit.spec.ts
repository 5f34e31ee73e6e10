// Playwright drives only its own build of WebKit, so this speaks WebDriver to Debian's.
import { test as base, expect } from '@playwright/test';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { findProgram } from '../../src/cli/shell.js';
import { freePort } from './support/free-port.ts';
import { PAGES } from './support/pages.ts';

const test = base.extend({
  async webkit({ playwright }, use) {
    const port = await freePort();
    const command = `-a WebKitWebDriver --host=127.0.0.1 --port=${port}`;
    const driver = spawn('xvfb-run', command.split(' '), {
      detached: true,
      env: { ...process.env, WEBKIT_DISABLE_COMPOSITING_MODE: '1', no_proxy: '127.0.0.1' }
    });
    let log = '';
    for (const stream of [driver.stdout, driver.stderr]) stream.on('data', (text) => (log += text));
    const client = await playwright.request.newContext({ baseURL: `http://127.0.0.1:${port}` });
    async function post(path, data) {
      const response = await client.post(path, { data, timeout: 60_000 });
      const { value } = await response.json();
      expect(response.ok(), `${path}: ${value?.message}\n${log}`).toBe(true);
      return value;
    }
    try {
      await expect(() => client.get('/status')).toPass({ timeout: 60_000 });
      const { sessionId } = await post('/session', { capabilities: {} });
      const send = (command, data) => post(`/session/${sessionId}/${command}`, data);
      await use({
        goto: (url) => send('url', { url }),
        run: (script, ...args) =>
          send('execute/sync', { script: `return (${script})(...arguments)`, args })
      });
    } finally {
      process.kill(-driver.pid);
      await once(driver, 'exit');
    }
  }
});

test.skip(
  !findProgram(['WebKitWebDriver']) || !findProgram(['xvfb-run']),
  'Install webkit2gtk-driver, xvfb and xauth.'
);

/** The browser's window cannot be made so narrow. A frame's first page inherits its listeners. */
function openInFrame(address) {
  document.body.innerHTML = `<iframe width="360" height="740" src="${address}"></iframe>`;
  window.errors ??= [];
  for (const type of ['error', 'unhandledrejection', 'securitypolicyviolation']) {
    const note = (event) =>
      window.errors.push(`${address}: ${event.message ?? event.reason ?? type}`);
    frames[0].addEventListener(type, note, true);
  }
}

function isAwake() {
  frames[0].dispatchEvent(new KeyboardEvent('keydown'));
  return !!frames[0].document.querySelector('body:not(:has([data-asleep])) #svelte-announcer');
}

test('in WebKit, every page runs without an error and fits 360 px', async ({
  webkit: { goto, run },
  baseURL
}) => {
  test.slow();
  await goto(`${baseURL}download/sha256sums.txt`);
  for (const address of Object.values(PAGES)) {
    await run(openInFrame, baseURL + address);
    await expect.poll(() => run(isAwake), address).toBe(true);
    expect(await run(() => frames[0].document.documentElement.scrollWidth), address).toBe(360);
  }
  await run(() => frames[0].reportError(new Error('on purpose')));
  expect(await run(() => window.errors)).toEqual([expect.stringContaining('on purpose')]);
});
