import AxeBuilder from '@axe-core/playwright';
import { expect, test } from '@playwright/test';
import { figure, open, openExplainer, PAGES, watchErrors } from './support/pages.ts';

async function violations(page) {
  const { violations } = await new AxeBuilder({ page })
    .setLegacyMode() // in the page itself, which has no frames
    .options({ resultTypes: ['violations'] })
    .analyze();
  return violations.map(
    ({ id, nodes }) => `${id}: ${nodes.map(({ target }) => target).join(' | ')}`
  );
}

for (const [name, address] of Object.entries(PAGES)) {
  test(`${name}: keeps to its own host, links to what exists, passes axe and fits 360 px`, async ({
    page,
    request,
    baseURL
  }) => {
    const errors = watchErrors(page);
    const requests = [];
    page.on('request', (sent) => requests.push(sent.url()));
    await open(page, address);
    expect(requests.filter((url) => !url.startsWith(baseURL))).toEqual([]);
    expect(errors).toEqual([]);
    await expect(page).toHaveTitle(/The cost of a syscall/);
    await expect(page.locator('meta[name="description"]')).toHaveAttribute('content', /.{40}/);
    await expect(page.locator('meta[http-equiv="content-security-policy"]')).toHaveAttribute(
      'content',
      /default-src 'self'/
    );
    await expect(page.locator('main')).not.toContainText(/\b(NaN|undefined|Infinity)\b/);

    const links = await page.$$eval('a[href], link[rel="icon"], meta[property="og:image"]', (all) =>
      all.map((element) => new URL(element.href ?? element.content, location.href).href)
    );
    for (const link of new Set(links.filter((url) => url.startsWith(new URL(baseURL).origin)))) {
      const [path, fragment = ''] = link.split('#');
      const [anchor] = fragment.split('&').filter((part) => !part.includes('='));
      if (anchor && new URL(path).pathname === new URL(page.url()).pathname) {
        await expect(page.locator(`[id="${anchor}"]`), link).toHaveCount(1);
        continue;
      }
      const response = await request.get(path);
      expect(response.status(), link).toBe(200);
      if (anchor) expect(await response.text(), link).toContain(`id="${anchor}"`);
    }

    expect(await violations(page)).toEqual([]);
    await page.emulateMedia({ colorScheme: 'dark', reducedMotion: 'reduce' });
    await page.setViewportSize({ width: 360, height: 740 });
    expect(await violations(page)).toEqual([]);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  });
}

test('an unknown address gets the 404 page, whose links work from any depth', async ({ page }) => {
  expect((await page.goto('no/such/page')).status()).toBe(404);
  await expect(page.getByRole('heading', { name: 'No such page' })).toBeVisible();
  await page.getByRole('link', { name: 'Find a machine in the gallery' }).click();
  await expect(page.locator('[data-figure="ranking"] li').first()).toBeVisible();
});

test('in print, the figures stay and the controls go', async ({ page }) => {
  await openExplainer(page);
  await page.emulateMedia({ media: 'print' });
  await expect(figure(page, 'copy-curve').getByRole('img').first()).toBeVisible();
  await expect(page.getByRole('button', { name: 'Fill the screen' })).toHaveCount(0);
});

test.describe('without JavaScript', () => {
  test.use({ javaScriptEnabled: false });

  test('the explainer has its prose and its figures', async ({ page }) => {
    await page.goto('./');
    await expect(page.locator('[data-headline]')).toHaveText(/\d/);
    await expect(page.getByText('Make fewer calls. There are three ways')).toBeVisible();
    for (const name of ['breakdown', 'mitigations', 'copy-curve', 'calculator']) {
      await expect(figure(page, name)).toContainText(/\d/);
    }
    // A section's styles must not wait for its script.
    await expect(figure(page, 'copy-curve').locator('.area')).toHaveCSS('position', 'relative');
    // Markdown ends a paragraph at a line that starts with a tag.
    await expect(page.locator('.prose > b')).toHaveCount(0);
  });

  test('the gallery has its ranking', async ({ page }) => {
    await page.goto('gallery/');
    await expect(page.locator('[data-figure="ranking"] li').first()).toContainText(/\d\sns/);
  });
});
