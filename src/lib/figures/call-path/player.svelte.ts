import { control } from '$lib/ui/address.svelte.ts';
import { indexIn, optionOf } from '$lib/ui/codec.ts';
import { legAt, type Leg } from './walk.ts';

export const UNITS = [
  { value: 'stage', label: 'By stage' },
  { value: 'instruction', label: 'By instruction' }
] as const;

/** Long enough to read a stage's sentences, and an instruction's. */
const DWELL_MS = { stage: 4500, notable: 3000, ordinary: 70 };

/** The reader's place in a path. It goes into the address only when it comes to rest. */
export class Player {
  readonly unit = control('steps.by', optionOf(UNITS));
  readonly #rest = control('steps.at', indexIn(Infinity));
  readonly #legs: () => Leg[];
  #moving: number | null = $state(null);
  playing = $state(false);

  readonly #wanted = $derived(this.#moving ?? this.#rest.value);
  readonly leg = $derived.by(() => legAt(this.#legs(), this.#wanted));
  readonly byStage = $derived(this.unit.value === 'stage');
  /** By stage, the last instruction of that stage. */
  readonly at = $derived.by(() => {
    const last = (this.#legs()[this.leg]?.to ?? 1) - 1;
    return this.byStage ? last : Math.min(this.#wanted, last);
  });
  readonly atEnd = $derived.by(() => this.at + 1 === this.#legs().at(-1)?.to);

  constructor(legs: () => Leg[]) {
    this.#legs = legs;
    $effect(() => {
      if (!this.playing) return;
      if (this.atEnd) return this.stop();
      const isNotable = legs()[this.leg]?.notable.some(({ at }) => at === this.at);
      const dwell = DWELL_MS[this.byStage ? 'stage' : isNotable ? 'notable' : 'ordinary'];
      const timer = setTimeout(() => this.step(1), dwell);
      return () => clearTimeout(timer);
    });
  }

  scrub = (at: number): void => {
    this.playing = false;
    this.#moving = at;
  };

  step = (direction: 1 | -1, long = false): void => {
    const next = this.#legs()[this.leg + direction];
    if (this.byStage || long) this.#moving = next?.from ?? this.#wanted;
    else if (direction < 0 || !this.atEnd) this.#moving = Math.max(0, this.at + direction);
  };

  stop = (): void => {
    this.playing = false;
    this.#rest.value = this.#wanted;
    this.#moving = null;
  };

  go(at: number): void {
    this.scrub(at);
    this.stop();
  }

  toggle = (): void => {
    if (this.playing) return this.stop();
    if (this.atEnd) this.#moving = 0;
    else this.step(1);
    this.playing = true;
  };
}
