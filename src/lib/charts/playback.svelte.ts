import { untrack } from 'svelte';
import type { Attachment } from 'svelte/attachments';
import { prefersReducedMotion } from 'svelte/motion';

interface Options {
  /** How long the whole of it takes to play. */
  seconds: () => number;
  /** Where a reader who wants no motion pauses, from 0 to 1 and in order. The end is always one. */
  stops: () => number[];
  /** Called with the position whenever the motion ends, for a figure that keeps it in its link. */
  onrest?: (position: number) => void;
  /** A control that keeps the position in the figure's link, and gives the first one. */
  kept?: { value: number };
}

const TOLD_A_SECOND = 12;

/** A link keeps a position to four decimal places. */
const rounded = (position: number) => Number(position.toFixed(4));

/** The clock of a moving figure. It runs only when asked, and pauses when the figure is off screen. */
export class Playback {
  /** From 0 to 1. */
  position = $state(0);
  isPlaying = $state(false);
  readonly #options: Options;
  #frame = 0;

  constructor(options: Options) {
    this.#options = options;
    const { kept } = options;
    if (!kept) return;
    this.position = kept.value;
    $effect(() => {
      const linked = kept.value;
      untrack(() => linked === rounded(this.position) || (this.position = linked));
    });
  }

  /** With reduced motion, `play` jumps to the next stop, so its button should say "Next". */
  get isStepped(): boolean {
    return prefersReducedMotion.current;
  }

  /** The position for words and counters. It moves in steps, so that most frames lay out no text. */
  readonly told = $derived.by(() => {
    const steps = this.#options.seconds() * TOLD_A_SECOND;
    return this.isPlaying ? Math.floor(this.position * steps) / steps : this.position;
  });

  /** Plays on from the current position. If that is the end, it starts again. */
  play(): void {
    cancelAnimationFrame(this.#frame);
    if (this.position >= 1) this.position = 0;
    if (this.isStepped) return this.step(1);

    let last: number | undefined;
    const advance = (now: number) => {
      const elapsed = (now - (last ?? now)) / 1000;
      last = now;
      this.position = Math.min(1, this.position + elapsed / this.#options.seconds());
      if (this.position < 1) this.#frame = requestAnimationFrame(advance);
      else this.pause();
    };
    this.isPlaying = true;
    this.#frame = requestAnimationFrame(advance);
  }

  /** Jumps to the next stop or the one before. */
  step(direction: 1 | -1, stops = this.#options.stops()): void {
    const next = stops.find((at) => at > this.position) ?? 1;
    this.seek(direction > 0 ? next : (stops.findLast((at) => at < this.position) ?? 0));
  }

  pause(): void {
    if (this.isPlaying) this.seek(this.position);
  }

  seek(position: number): void {
    cancelAnimationFrame(this.#frame);
    this.isPlaying = false;
    this.position = position;
    this.#options.onrest?.(position);
    if (this.#options.kept) this.#options.kept.value = rounded(position);
  }

  /** Attach this to the picture. */
  readonly pauseOffScreen: Attachment = (picture) => {
    const observer = new IntersectionObserver(
      (seen) => seen.at(-1)?.isIntersecting || this.pause()
    );
    observer.observe(picture);
    return () => {
      observer.disconnect();
      cancelAnimationFrame(this.#frame);
    };
  };
}
