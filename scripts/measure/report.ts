import type { Browser, Page } from '@playwright/test';

export const row = (...cells: string[]): void => console.log(`| ${cells.join(' | ')} |`);

export function heading(...cells: string[]): void {
  row(...cells);
  row(...cells.map(() => '---'));
}

export const kilobytes = (bytes: number): string => `${Math.round(bytes / 1000)} KB`;

/** What an untouched page fetches with an empty cache, as sent: the bytes of the paths that match. */
export async function firstLoad(
  browser: Browser,
  address: string
): Promise<(paths: RegExp) => number> {
  const page = await browser.newPage();
  const sizes: Promise<[string, number]>[] = [];
  page.on('requestfinished', (request) =>
    sizes.push(
      request.sizes().then((size) => [new URL(request.url()).pathname, size.responseBodySize])
    )
  );
  await page.goto(address, { waitUntil: 'networkidle' });
  const loaded = await Promise.all(sizes);
  await page.close();
  return (paths) => loaded.reduce((sum, [path, bytes]) => sum + (paths.test(path) ? bytes : 0), 0);
}

/** Opens a page, and waits until the script of every section has taken over. */
export async function openAwake(browser: Browser, address: string): Promise<Page> {
  const page = await (await browser.newContext()).newPage();
  await page.goto(address, { waitUntil: 'networkidle' });
  await page.keyboard.press('Shift');
  await page.waitForFunction(() => !document.querySelector('[data-asleep]'));
  return page;
}
