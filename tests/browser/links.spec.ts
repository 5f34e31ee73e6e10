import { expect, test } from '@playwright/test';
import { readExcerpts } from '../../src/lib/domain/result/excerpt.ts';
import { formatTime } from '../../src/lib/domain/text/units.ts';
import { makePair, makeResult } from '../fixtures/generate.ts';
import { choose, figure, open, openExplainer, PAGES, wake } from './support/pages.ts';
import { RUNS } from './support/site.ts';

const linkOf = (figure) => figure.getByLabel('Link to this figure').first();
const headline = (page) => page.locator('[data-headline]');

/** A figure's words and the state of its controls. The machine picker lists each reader's own runs. */
const seen = (figure, ignored = 'noscript') =>
  figure.evaluate((element, ignored) => {
    const controls = [...element.querySelectorAll('input, textarea, details')]
      .filter((each) => !each.closest(ignored))
      .map((each) => each.open ?? (each.type === 'range' ? each.value : each.checked));
    const copy = element.cloneNode(true);
    for (const each of copy.querySelectorAll(`select, ${ignored}`)) each.remove();
    return { controls, text: copy.textContent.replace(/\s+/g, ' ') };
  }, ignored);

/** Changes every control of a figure, as events: there are too many to scroll to each. */
async function changeControls(figure) {
  const CONTROLS =
    '[role=radiogroup], select:not([aria-label=Machine]), input[type=range], input[type=checkbox], [aria-expanded], details:not(figcaption *)';
  let at = 0;
  for (; at < (await figure.locator(CONTROLS).count()); at++) {
    await figure
      .locator(CONTROLS)
      .nth(at)
      .evaluate((control) => {
        if (control.matches('details')) control.open = !control.open;
        else if (control.matches('[role=radiogroup]'))
          [...control.querySelectorAll('input:not(:checked)')].at(-1)?.click();
        else if (control.matches('select')) {
          control.selectedIndex = (control.selectedIndex + 1) % control.length;
          control.dispatchEvent(new Event('change', { bubbles: true }));
        } else if (control.type === 'range') {
          control.value = control.value === control.max ? control.min : control.max;
          control.dispatchEvent(new Event('input', { bubbles: true }));
        } else control.click();
      });
  }
  return at;
}

const figureIds = (page) => page.$$eval('figure[data-figure]', (all) => all.map(({ id }) => id));
const byId = (page, id) => page.locator(`figure[id="${id}"]`);

const WITHOUT_FIGURES = ['submit', 'reboot', 'teach', 'solutions'];

async function recipientOf(browser) {
  return (await browser.newContext()).newPage();
}

for (const [name, address] of Object.entries(PAGES)) {
  if (WITHOUT_FIGURES.includes(name)) continue;
  test(`${name}: each figure's link restores its machine and every control`, async ({
    page,
    browser
  }) => {
    if (name === 'explainer') {
      // A machine that is only remembered, and so not in the address.
      const { id } = RUNS.findLast(({ result }) => result.run.mode === 'full');
      await page.addInitScript((id) => localStorage.setItem('syscost:machine', id), id);
    }
    await open(page, address);
    const recipient = await recipientOf(browser);
    for (const id of await figureIds(page)) {
      const sent = byId(page, id);
      await sent.scrollIntoViewIfNeeded();
      const changed = await changeControls(sent);
      if (changed === 0 && recipient.url() !== 'about:blank') continue;
      await page.waitForLoadState('networkidle');
      await recipient.goto('about:blank');
      await recipient.goto(await linkOf(sent).evaluate((link) => link.href));
      await expect(async () => {
        expect(await seen(byId(recipient, id)), id).toEqual(await seen(sent));
      }).toPass({ timeout: 15_000, intervals: [100] });
      await expect(byId(recipient, id), id).toBeInViewport();
    }
    await recipient.context().close();
  });
}

test('controls outlast Back, a reload and a jump to a section', async ({ page }) => {
  await openExplainer(page, './?rate=1#breakdown&rate=200000');
  const cycles = figure(page, 'breakdown').getByRole('radio', { name: 'cycles' });
  await cycles.check();
  await page.getByRole('navigation', { name: 'Site' }).getByText('Myths').click();
  await expect(page).toHaveURL(/myths\/$/);
  await page.goBack();
  await expect(cycles).toBeChecked();
  await page.getByLabel('Contents').click();
  await page
    .getByRole('navigation', { name: 'Jump to a section' })
    .getByText('What do I do about it?')
    .click();
  await expect(page.locator('#what-to-do')).toBeInViewport();
  await page.reload();
  await wake(page);
  await expect(cycles).toBeChecked();
  await expect(page).toHaveURL(/#what-to-do&rate=200000&breakdown\.unit=cycles$/);
});

test('a link with parameters resets its figure, and Back restores a box with its figure', async ({
  page
}) => {
  await openExplainer(page, './#breakdown.unit=cycles');
  const box = figure(page, 'calculator').getByLabel('Your own rate');
  await box.fill('2M');
  await page.evaluate(() => {
    const link = Object.assign(document.createElement('a'), { href: '#breakdown&rate=5000' });
    document.querySelector('main').appendChild(link).click();
  });
  await expect(page).toHaveURL(/#breakdown&rate=5000$/);
  await expect(box).toHaveValue('5,000');
  await page.goBack();
  await expect(box).toHaveValue('2M');
  await expect(figure(page, 'breakdown').getByRole('radio', { name: 'cycles' })).toBeChecked();
});

test('on a phone, a link lands on its figure’s title, however late the page settles', async ({
  browser
}) => {
  const phone = await browser.newContext({ viewport: { width: 390, height: 800 }, hasTouch: true });
  const page = await phone.newPage();
  const topOf = async (id) => Math.round((await byId(page, id).boundingBox()).y);
  for (const [id, state] of [
    ['printing', ''],
    ['your-calls', `&machine=${RUNS[9].id}`]
  ]) {
    await page.goto('about:blank');
    await open(page, `./#${id}${state}`);
    await expect.poll(() => topOf(id), id).toBeCloseTo(72, -1);
  }
  // Once the reader has scrolled, a change in the page's height leaves them where they are.
  await page.evaluate(async () => {
    scrollBy(0, 300);
    await new Promise(requestAnimationFrame);
    document.querySelector('h1').style.paddingTop = '50px';
    await new Promise(requestAnimationFrame);
  });
  expect(await topOf('your-calls')).toBeLessThan(-100);
  await phone.close();
});

/** The words differ: to its sender, a run is "this machine". */
const quantitiesIn = async (figure) =>
  (await seen(figure, 'figcaption')).text.match(/[\d.,]+\s?(%|×|[nµm]s|cycles|[KMG]i?B)/g);

/** The link that holds the sender's numbers, or null if the figure draws none of them. */
async function linkWithNumbers(page, sent) {
  await linkOf(sent).click();
  await expect(page.getByRole('dialog')).toBeVisible();
  const box = page.getByLabel('The link with your numbers', { exact: true });
  const link = (await box.count()) > 0 ? await box.inputValue() : null;
  await page.keyboard.press('Escape');
  return link;
}

test('the numbers that a private run shares redraw each figure as its sender saw it', async ({
  page,
  browser
}) => {
  await openExplainer(page);
  const { on, off } = makePair({ seed: 701, cpu: 'skylake', ns: 500 });
  await choose(page.getByLabel('Your run'), { 'off.json': off, 'on.json': on });
  await expect(headline(page)).toHaveText('500 ns');
  const recipient = await recipientOf(browser);
  await openExplainer(recipient, page.url().split('#')[0]);
  for (const id of await figureIds(page)) {
    const sent = byId(page, id);
    await sent.scrollIntoViewIfNeeded();
    const link = await linkWithNumbers(page, sent);
    if (!link) continue;
    await recipient.goto(link);
    await expect(async () => {
      expect(await quantitiesIn(byId(recipient, id)), id).toEqual(await quantitiesIn(sent));
    }).toPass({ timeout: 15_000, intervals: [100] });
    await expect(recipient.getByText('whose numbers the sender put in the link')).toBeVisible();
  }
  await recipient.context().close();
});

test('a link holds only what its figure draws of a private run', async ({ page }) => {
  await open(page, 'batching/');
  await choose(page.getByLabel('Your run'), { 'mine.json': makeResult({ seed: 704, ns: 777 }) });
  await expect(figure(page, 'polling')).toContainText('this machine');
  expect(await linkWithNumbers(page, figure(page, 'lanes'))).toBeNull();
  const link = await linkWithNumbers(page, figure(page, 'polling'));
  const [{ result }] = readExcerpts(link);
  expect(Object.keys(result.probes)).toEqual(['getppid_libc']);
  expect(Object.keys(result.sweeps).sort()).toEqual(['io_uring', 'io_uring_sqpoll']);
});

test('a sender who keeps a run private is told what the link shows, and so is its recipient', async ({
  page
}) => {
  await openExplainer(page);
  const usual = await headline(page).textContent();
  await choose(page.getByLabel('Your run'), {
    'mine.json': makeResult({ seed: 702, ns: 777 })
  });
  await expect(headline(page)).toHaveText(formatTime(777));
  await linkOf(figure(page, 'prices')).click();
  await expect(page.getByText('This link will show')).toContainText(/\d/);
  await page.goto(
    await page.getByLabel('The link without your numbers', { exact: true }).inputValue()
  );
  await expect(headline(page)).toHaveText(usual);
  await expect(page.getByText('kept its numbers back')).toBeVisible();
});

for (const name of ['gallery', 'compare', 'result']) {
  test(`${name}: a private run travels in a figure's link`, async ({ page, browser }) => {
    await open(page, name === 'compare' ? `compare/?ids=${RUNS[0].id}` : `${name}/`);
    await choose(page.getByLabel('Choose result files'), {
      'alice.json': makeResult({ seed: 703, ns: 777 })
    });
    const sent = page
      .locator('figure')
      .filter({ hasText: formatTime(777) })
      .first();
    const recipient = await recipientOf(browser);
    await recipient.goto(await linkWithNumbers(page, sent));
    await expect(byId(recipient, await sent.getAttribute('id'))).toContainText(formatTime(777));
    await expect(recipient.getByText('whose numbers the sender put in the link')).toBeVisible();
    await expect(recipient.locator('main')).not.toContainText('alice');
    await recipient.context().close();
  });
}
