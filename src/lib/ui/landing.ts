/**
 * Holds a link's anchor at the top of the window until the reader scrolls. One jump is not enough:
 * the anchor may be drawn late, and the figures above it change height as scripts and runs arrive.
 */

/** Even on a slow connection, a page has settled by then. */
const LONGEST_HOLD_MS = 30_000;

let frame = 0;

export const release = (): void => cancelAnimationFrame(frame);

export function landOn(anchor: string): void {
  const until = performance.now() + LONGEST_HOLD_MS;
  let landed: { target: Element; inPage: number; scrollY: number } | undefined;

  function hold(): void {
    if (performance.now() < until) frame = requestAnimationFrame(hold);
    const target = document.getElementById(anchor);
    if (!target) return;
    const inPage = target.getBoundingClientRect().top + scrollY;
    // If the anchor has not moved in the page, any scrolling was the reader's.
    if (landed?.target === target && Math.abs(inPage - landed.inPage) < 1) {
      if (scrollY !== landed.scrollY) release();
      return;
    }
    target.scrollIntoView();
    if (!landed) {
      target.tabIndex = -1;
      target.focus({ preventScroll: true });
    }
    landed = { target, inPage, scrollY };
  }

  release();
  if (anchor) hold();
}
