/** One step's two tracks, and where the reader has got to in them. The link holds that place. */
import { bisectRight, cumsum } from 'd3-array';
import { Playback } from '$lib/charts/playback.svelte.ts';
import type { CpuStepId } from '$lib/figures/cpu-steps.ts';
import { FIRST_LEAN } from './programs.ts';
import type { Frame } from './simulate.ts';
import { STEPS } from './steps.ts';

const TICK_SECONDS = 0.15;
/** A tick with a new sentence lasts long enough to read it. */
const SECONDS_A_LETTER = 0.03;
/** A move that the reader has already watched is played this much faster. */
const HURRY = 3;
/** Far more than it takes to steal the PIN. */
const MOST_MOVES = 60;

const isNews = (frames: Frame[], tick: number) =>
  tick > 0 && frames[tick]?.say !== frames[tick - 1]?.say;

/** When each tick begins, in seconds. */
const startsOf = (frames: Frame[]): number[] => [
  ...cumsum(frames, (_, tick) => {
    const reading = isNews(frames, tick - 1) ? (frames[tick - 1]?.say.length ?? 0) : 0;
    return tick && TICK_SECONDS + reading * SECONDS_A_LETTER;
  })
];

/** The clock of one track, which takes over the picture when it is played. */
class Track extends Playback {
  onplay = () => {};
  override play(): void {
    this.onplay();
    super.play();
  }
}

export class Player {
  readonly #id: CpuStepId;
  readonly #link: { value: string };
  readonly playbacks: Playback[];

  /** `link` holds the step, the tracks that were played and the tick, such as "guess,001,12". */
  constructor(id: CpuStepId, link: { value: string }) {
    this.#id = id;
    this.#link = link;
    this.playbacks = [false, true].map((move) => {
      const track = new Track({
        seconds: () => this.#seconds / this.#pace,
        stops: () => this.#stops,
        onrest: (position) => this.#save(this.moves, this.#tickAt(position))
      });
      track.onplay = () => {
        const resumes = this.moves.at(-1) === move && !this.isOver;
        this.show(move, resumes ? this.tick : 0, !resumes);
        track.position = this.#positionOf(this.tick);
      };
      return track;
    });
  }

  readonly #saved = $derived.by(() => {
    const pattern = new RegExp(`^${this.#id},([01]{1,${MOST_MOVES}}),(\\d+)$`);
    const [, moves = '', tick] = pattern.exec(this.#link.value) ?? [];
    return { moves, tick: Number(tick) };
  });
  // Text compares by value, so a change of tick does not run the simulation again.
  readonly #played = $derived(this.#saved.moves);
  readonly moves = $derived([...this.#played].map((move) => move === '1'));
  /** Before the reader has played, the picture shows the second track. */
  readonly shown = $derived(this.moves.at(-1) ?? true);
  readonly frames = $derived(this.framesOf(this.shown));
  readonly #starts = $derived(startsOf(this.frames));
  readonly #seconds = $derived(this.#starts.at(-1) ?? 1);
  readonly #stops = $derived(
    this.frames.flatMap((_, tick) => (isNews(this.frames, tick) ? this.#positionOf(tick) : []))
  );
  readonly #pace = $derived.by(() => {
    const { stolen, lean } = this.frames[0] as Frame;
    return stolen > 0 || (lean > FIRST_LEAN && !this.shown) ? HURRY : 1;
  });
  readonly tickSeconds = $derived(TICK_SECONDS / this.#pace);

  readonly tick: number = $derived.by(() => {
    const playing = this.playbacks.find(({ isPlaying }) => isPlaying);
    if (playing) return this.#tickAt(playing.position);
    if (this.moves.length) return Math.min(this.#saved.tick, this.frames.length - 1);
    return STEPS[this.#id].poster(this.frames);
  });
  readonly isOver = $derived(this.tick === this.frames.length - 1);

  /** A track's run: the one on the picture, or else the one that would follow it. */
  framesOf(move: boolean): Frame[] {
    return STEPS[this.#id].run(this.moves.at(-1) === move ? this.moves : [...this.moves, move]);
  }

  show(move: boolean, tick: number, isNew = this.moves.at(-1) !== move): void {
    for (const playback of this.playbacks) playback.pause();
    const earlier = this.moves.length < MOST_MOVES ? this.moves : [];
    this.#save(isNew ? [...earlier, move] : this.moves, tick);
  }

  #save(moves: boolean[], tick: number): void {
    this.#link.value = `${this.#id},${moves.map(Number).join('')},${tick}`;
  }

  #positionOf = (tick: number) => (this.#starts[tick] ?? 0) / this.#seconds;
  #tickAt = (position: number) =>
    bisectRight(
      this.#starts.map((_, tick) => this.#positionOf(tick)),
      position
    ) - 1;
}
