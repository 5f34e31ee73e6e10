import { expect, test } from '@playwright/test';
import { writeFileSync } from 'node:fs';
import { downloadOf, figure, open, openExplainer, PAGES } from './support/pages.ts';
import { differences } from './support/pictures.ts';

test.use({ viewport: { width: 1280, height: 720 }, contextOptions: { reducedMotion: 'reduce' } });

const tool = (drawn, name) => drawn.getByRole('button', { name, exact: true });

/** The saved file, and a photograph of the figure on the page with its controls put away. */
async function saveAndPhotograph(page, drawn) {
  // On a busy machine the page gives up waiting for its font, which the saved file always has.
  await page.evaluate(async () => {
    const { href } = document.querySelector('link[as="font"][href*="sans"]');
    window.sans ??= await new FontFace('Source Sans 3', `url(${href})`, {
      weight: '200 900'
    }).load();
    document.fonts.add(window.sans);
  });
  const svg = await downloadOf(page, tool(drawn, 'Save as SVG'));
  await page.mouse.move(0, 0);
  await drawn.evaluate((element) => {
    element.classList.add('saving');
    // On whole pixels, as the saved one is, and above any bar that sticks to the window.
    const { left, top } = element.getBoundingClientRect();
    element.style.cssText = `position:relative;z-index:99;left:${-(left % 1)}px;top:${-((top + scrollY) % 1)}px`;
  });
  const png = await drawn.screenshot();
  await drawn.evaluate((element) => {
    element.classList.remove('saving');
    element.style.cssText = '';
  });
  return { svg, png };
}

for (const name of [
  'explainer',
  'prices',
  'batching',
  'after-effects',
  'sampling',
  'scripting',
  'gallery',
  'result',
  'compare',
  'traces',
  'deeper',
  'method'
]) {
  test(`${name}: each figure, saved as SVG, looks as it does on the page`, async ({ page }) => {
    test.slow();
    await page.setViewportSize({ width: 1000, height: 1800 });
    await open(page, PAGES[name]);
    const canvas = await page.context().newPage();
    // A tab at the back draws one frame a second.
    await page.bringToFront();
    const figures = await page.locator('figure').all();
    expect(figures.length).toBeGreaterThan(0);
    for (const drawn of figures) {
      const id = await drawn.getAttribute('id');
      const { svg, png } = await saveAndPhotograph(page, drawn);
      const found = await differences(canvas, png, svg);
      if (found.length) {
        writeFileSync(test.info().outputPath(`${id}.svg`), svg);
        writeFileSync(test.info().outputPath(`${id}.png`), png);
      }
      expect.soft(found.slice(0, 6).join(' '), `where ${id} differs`).toBe('');
    }
  });
}

test('that comparison notices one missing line, dot or word', async ({ page, context }) => {
  await open(page, `${PAGES.result}#copy-curve.bytes=4096`);
  const { svg, png } = await saveAndPhotograph(page, figure(page, 'copy-curve'));
  const canvas = await context.newPage();
  expect(await differences(canvas, png, svg)).toEqual([]);
  for (const shape of [
    /<path[^>]*stroke-width="2.5"[^>]*>/,
    /<rect[^>]*width="6" height="6"[^>]*>/,
    /<text[^>]*>levels off<\/text>/
  ]) {
    expect(svg).toMatch(shape);
    expect(await differences(canvas, png, svg.replace(shape, '')), `${shape}`).not.toEqual([]);
  }
});

test('full screen enlarges every figure, and leaving it does not move the page', async ({
  page
}) => {
  test.slow();
  await openExplainer(page);
  const titleHeight = (drawn) =>
    drawn.locator('.title').evaluate((title) => {
      const letter = new Range();
      letter.setStart(title.firstChild, 0);
      letter.setEnd(title.firstChild, 1);
      return letter.getBoundingClientRect().height;
    });
  for (const [index, drawn] of (await page.locator('figure').all()).entries()) {
    const id = await drawn.getAttribute('id');
    await tool(drawn, 'Fill the screen').scrollIntoViewIfNeeded();
    const [place, small] = [await drawn.boundingBox(), await titleHeight(drawn)];

    await tool(drawn, 'Fill the screen').click();
    await expect.poll(() => titleHeight(drawn), id).toBeGreaterThan(small * 1.07);
    expect(await drawn.boundingBox(), id).toEqual({ x: 0, y: 0, width: 1280, height: 720 });

    await (index % 2 ? page.keyboard.press('Escape') : tool(drawn, 'Fill the screen').click());
    await expect(drawn).not.toHaveClass(/filling/);
    await expect
      .poll(async () => Math.abs((await drawn.boundingBox()).y - place.y), id)
      .toBeLessThan(1);
  }
});

test('Escape leaves a full screen that the browser has yet to grant', async ({ page }) => {
  await openExplainer(page);
  const changes = await tool(figure(page, 'prices'), 'Fill the screen').evaluateHandle((button) => {
    const filled = [];
    addEventListener('fullscreenchange', () => filled.push(Boolean(document.fullscreenElement)));
    button.click();
    dispatchEvent(new KeyboardEvent('keydown', { key: 'Escape' }));
    return filled;
  });
  await expect.poll(() => changes.jsonValue()).toEqual([expect.any(Boolean), false]);
  await expect(figure(page, 'prices')).not.toHaveClass(/filling/);
});

for (const [width, height, zoom] of [
  [1280, 720, 1.25],
  [1920, 1080, 1.9]
]) {
  test(`at ${width}×${height}, a plot with all its controls fits the screen`, async ({ page }) => {
    await page.setViewportSize({ width, height });
    await open(page, PAGES.result);
    const curve = figure(page, 'copy-curve');
    const small = (await curve.getByRole('slider').boundingBox()).height;
    await tool(curve, 'Fill the screen').click();
    await expect
      .poll(async () => (await curve.getByRole('slider').boundingBox()).height)
      .toBeGreaterThan(small * zoom);
    await expect(curve.locator('.title')).toBeInViewport({ ratio: 0.99 });
    await expect(curve.locator('figcaption')).toBeInViewport({ ratio: 0.99 });
  });
}

for (const name of ['explainer', 'batching'])
  test(`${name}: every slider answers the keyboard, and changes its figure`, async ({ page }) => {
    await open(page, PAGES[name]);
    const sliders = await page.locator('figure').getByRole('slider').all();
    expect(sliders.length).toBeGreaterThan(1);
    // All that is drawn, less the sliders themselves and the words around the picture.
    const picture = (input) => {
      const copy = input.closest('figure').cloneNode(true);
      for (const part of copy.querySelectorAll('.slider, .top, figcaption')) part.remove();
      return copy.innerHTML;
    };
    for (const slider of sliders) {
      await slider.press('Home');
      const [text, first] = [
        await slider.getAttribute('aria-valuetext'),
        await slider.evaluate(picture)
      ];
      await slider.press('End');
      await expect(slider).not.toHaveAttribute('aria-valuetext', text);
      await expect.poll(() => slider.evaluate(picture), `from ${text}`).not.toBe(first);
    }
    await expect(page.locator('main')).not.toContainText(/\b(NaN|undefined|Infinity)\b/);
  });

test('a section keeps its prerendered figures until the reader moves, and then their place', async ({
  page
}) => {
  await page.goto('./');
  await page.locator('#svelte-announcer').waitFor({ state: 'attached' });
  const slider = figure(page, 'copy-curve').getByRole('slider');
  await expect(page.locator('[data-asleep] [data-figure="copy-curve"]')).toHaveCount(1);

  const top = await slider.evaluate((input) => {
    input.focus();
    return input.getBoundingClientRect().top;
  });
  await expect(page.locator('[data-asleep]')).toHaveCount(0);
  await expect(slider).toBeFocused();
  expect(Math.abs((await slider.boundingBox()).y - top)).toBeLessThan(2);
});
