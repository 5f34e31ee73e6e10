import { getContext, setContext, tick } from 'svelte';

/** In CSS pixels. Any narrower, and layouts meant for a desk would break. */
const NARROWEST = 760;
const PLOT_HEIGHT = { least: 150, most: 420 };
/** A figure too tall to fit at this zoom is enlarged to the width below, and scrolls. */
const LEAST_ZOOM = 1.1;
const SCROLLED_WIDTH = 1000;
/** Nobody scrolls a slide, so on a projector it shrinks as far as this to fit. */
const LEAST_SLIDE_ZOOM = 0.75;

/**
 * Finds the largest zoom at which a full-screen figure fits. Its plots give up height so that
 * the words can be larger, and then grow to fill any room that is left.
 */
export function enlarge(figure: HTMLElement, isSlide: boolean): () => void {
  const set = (name: string, value: number) => figure.style.setProperty(name, String(value));
  function largest(name: string, low: number, high: number): number {
    for (let step = 0; step < 7; step++) {
      const middle = (low + high) / 2;
      set(name, middle);
      if (figure.scrollHeight <= figure.clientHeight) low = middle;
      else high = middle;
    }
    set(name, low);
    return low;
  }
  const overflows = () => figure.scrollHeight > figure.clientHeight;
  let fitted = false;
  function fit(): void {
    const zoomFor = (width: number) => Math.max(1, figure.offsetWidth / width);
    set('--plot-pixels', PLOT_HEIGHT.least);
    const mustFit = isSlide && figure.offsetWidth >= NARROWEST;
    const fitting = largest('--zoom', mustFit ? LEAST_SLIDE_ZOOM : 1, zoomFor(NARROWEST));
    if (!mustFit && fitting < LEAST_ZOOM) set('--zoom', zoomFor(SCROLLED_WIDTH));
    largest('--plot-pixels', PLOT_HEIGHT.least, PLOT_HEIGHT.most);
    fitted = !overflows();
  }
  const resized = new ResizeObserver(fit);
  resized.observe(figure, { box: 'border-box' });
  // A figure that unfolds more of itself is fitted again.
  const changed = new MutationObserver(() => fitted && overflows() && fit());
  changed.observe(figure, { childList: true, characterData: true, subtree: true });
  return () => [resized, changed].forEach((observer) => observer.disconnect());
}

const PRESENTED = Symbol();

/** Shows one Figure inside the calling component as a slide. `which` returns its anchor. */
export const presentFigure = (which: () => string | null) => setContext(PRESENTED, which);

/** One figure's way into full screen, and back to exactly where it was. */
export class FullScreen {
  /** The room that the figure left in the page, which a placeholder keeps. */
  vacated: { top: number; style: string } | null = $state.raw(null);
  readonly presented = getContext<(() => string | null) | undefined>(PRESENTED) ?? (() => null);
  #request?: Promise<void>;

  // Phones without the Fullscreen API still get the whole window.
  async enter(figure: HTMLElement): Promise<void> {
    const { top, height } = figure.getBoundingClientRect();
    this.vacated = { top, style: `height:${height}px;margin:${getComputedStyle(figure).margin}` };
    this.#request = figure.requestFullscreen?.().catch(() => {});
    await this.#request;
  }

  async leave(figure: HTMLElement): Promise<void> {
    // A request cannot be withdrawn, and would fill the screen after we had left.
    await this.#request;
    if (document.fullscreenElement === figure) await document.exitFullscreen();
    if (!this.vacated) return;
    const { top } = this.vacated;
    this.vacated = null;
    await tick();
    // The page was laid out afresh for the screen's size and again for the window's.
    scrollBy(0, figure.getBoundingClientRect().top - top);
  }
}
