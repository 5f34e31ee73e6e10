import { getContext, setContext } from 'svelte';
import type { Overview } from '../../analysis/overview.ts';
import { Fetched } from '../../data/fetched.svelte.ts';
import { ownRuns } from '../../data/own-runs.svelte.ts';
import { store } from '../../data/storage.ts';
import { linkFiguresTo, WITHHELD } from '../../figures/sharing/subject.ts';
import type { Traces } from '../../figures/trace/traces.ts';
import type { PublishedSource } from '../../result/published-schema.ts';
import { address } from '../../ui/address.svelte.ts';
import { setStandIn } from '../stand-in.ts';
import type { View } from '../view.ts';
import type { Found } from './lookups.ts';

export const CHOSEN = 'syscost:machine';

const crowdIn = ({
  machines,
  runs,
  range,
  representatives,
  pairs
}: Overview): View['overview'] => ({ machines, runs, range, representatives, pairs });

/** The one machine that the whole explainer is about. Make it while a component starts. */
export class Choice {
  readonly firstView: View | null;
  readonly view: View | null;
  readonly lookup: Fetched<Found>;

  constructor(overview: Overview, published: PublishedSource[], traces: Traces) {
    const { defaultRun: run, defaultPair: pair } = overview;
    this.firstView = run && { run, pair, overview: crowdIn(overview), published, traces };

    const linked = $derived(address.parameters && (address.parameters.machine?.[0] ?? ''));
    this.lookup = new Fetched(() => {
      void ownRuns.keptIds;
      const id = linked;
      // Fetching, validating and pairing stay out of the page's first load.
      return id === null ? null : import('./lookups.ts').then(({ lookUp }) => lookUp(id, overview));
    });
    this.view = $derived.by(() => {
      const drawn = this.lookup.value?.drawn;
      return drawn
        ? { ...drawn, overview: crowdIn(drawn.overview), published, traces }
        : this.firstView;
    });

    const standIn = setStandIn(() => this.lookup.value?.drawn?.overview.defaultRun ?? run);
    linkFiguresTo(
      () =>
        this.view && {
          name: 'machine',
          runs: [this.view.run],
          pair: this.view.pair,
          instead: standIn()
        }
    );
  }

  choose(id: string): void {
    store(CHOSEN, id);
    address.change({ machine: [id], [WITHHELD]: [] }, true);
    if (this.lookup.failed) this.lookup.retry();
  }

  chooseLast(runs: { id: string }[]): void {
    for (const { id } of runs.slice(-1)) this.choose(id);
  }
}

const KEY = Symbol('choice');
export const setChoice = (choice: Choice): Choice => setContext(KEY, choice);
export const getChoice = (): Choice => getContext(KEY);
