import { getContext, setContext } from 'svelte';
import type { Overview } from '../../analysis/overview.ts';
import type { PublishedSource } from '../../result/published-schema.ts';
import type { Run } from '../../result/schema.ts';
import type { View } from '../view.ts';

export interface Option {
  id: string;
  label: string;
}

/** Fetching, validating and pairing stay out of the page's first load. */
const lookups = () => import('./lookups.ts');

/** The one machine that the whole explainer is about. */
export class Choice {
  readonly firstView: View | null;
  view: View | null = $state.raw(null);
  own: Option[] = $state.raw([]);
  gallery: Option[] = $state.raw([]);
  problem: string | null = $state(null);

  #overview: Overview;
  #published: PublishedSource[];
  #onchoose: (id: string | null) => void;
  /** Counts choices, so that a slow answer to an earlier one is dropped. */
  #turn = 0;

  /** `onchoose` gets the id of a machine chosen from the gallery, or null for the reader's own. */
  constructor(
    overview: Overview,
    published: PublishedSource[],
    onchoose: (id: string | null) => void
  ) {
    this.#onchoose = onchoose;
    const { defaultRun: run, defaultPair: pair } = overview;
    this.#overview = overview;
    this.#published = published;
    this.view = this.firstView = run && { run, pair, overview, published };
  }

  /** Opens with the machine in the address, else the run just made, else the one remembered. */
  async start(linked: string | null): Promise<void> {
    await this.#attempt(async (look) => {
      this.#overview = await look.currentOverview(this.#overview);
      const wanted = linked ?? (await look.openingId());
      const run = wanted ? await look.fetchRun(wanted) : null;
      if (linked && !run) {
        this.problem =
          'The link names a machine that is not in this gallery. It may have been withdrawn, or be a file kept in someone else’s browser.';
      }
      return run ?? this.#overview.defaultRun;
    }, false);
  }

  async choose(id: string): Promise<void> {
    await this.#attempt(async (look) => {
      const run = await look.fetchRun(id);
      if (!run) this.problem = 'That result is no longer in the gallery.';
      return run;
    });
  }

  async drop(files: File[]): Promise<void> {
    await this.#attempt(async (look) => {
      const { runs, refusals } = await look.readDropped(files);
      look.keepPrivateRuns(runs);
      this.problem = refusals.join(' ') || null;
      return runs.at(-1) ?? null;
    });
  }

  async #attempt(
    find: (look: Awaited<ReturnType<typeof lookups>>) => Promise<Run | null>,
    remember = true
  ): Promise<void> {
    const turn = ++this.#turn;
    this.problem = null;
    try {
      const look = await lookups();
      const run = await find(look);
      const show = (pair: View['pair']) => {
        if (!run || turn !== this.#turn) return;
        this.view = { run, pair, overview: this.#overview, published: this.#published };
      };
      if (run && remember && turn === this.#turn) look.remember(run.id);
      if (run?.id !== this.view?.run.id) show(null);
      if (run) show(await look.pairOf(run, this.#overview));
      ({ own: this.own, gallery: this.gallery } = await look.options(this.#overview));
      if (run && remember && turn === this.#turn)
        this.#onchoose(this.own.some(({ id }) => id === run.id) ? null : run.id);
    } catch {
      this.problem = 'The site’s data did not load. Check your connection, then reload the page.';
    }
  }
}

const KEY = Symbol('choice');
export const setChoice = (choice: Choice): Choice => setContext(KEY, choice);
export const getChoice = (): Choice => getContext(KEY);
