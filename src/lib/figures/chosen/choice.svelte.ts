import { sort } from 'd3-array';
import { headlineOf } from '$lib/domain/result/headline.ts';
import { getContext, setContext } from 'svelte';
import type { Overview } from '$lib/domain/crowd/overview.ts';
import { fetchHost, fetchOverview } from '$lib/data/client.ts';
import { Fetched } from '$lib/data/fetched.svelte.ts';
import { isShared, ownRuns } from '$lib/data/own-runs.svelte.ts';
import { recall, store } from '$lib/data/storage.ts';
import { linkFiguresTo, WITHHELD } from './sharing.ts';
import { address } from '$lib/ui/address.svelte.ts';
import type { View } from './view.ts';
import type { Found } from './lookups.ts';

export const CHOSEN = 'syscost:machine';

function viewOf(drawn: Pick<View, 'run' | 'pair' | 'overview' | 'causes'>): View {
  const { run, overview } = drawn;
  const isOwn = isShared(run.id) || ownRuns.all.some(({ id }) => id === run.id);
  const rows = [run, ...overview.cpus.filter(({ id }) => id !== run.id)];
  return { ...drawn, isOwn, rows: sort(rows, ({ result }) => headlineOf(result).ns) };
}

/** Most readers choose nothing, and are spared the script that fetches, validates and pairs. */
async function lookUp(linked: string, built: Overview, isWanted: boolean): Promise<Found | null> {
  // A failed request is not an error here, because the reader's own runs need no connection.
  const host = await fetchHost().catch(() => null);
  if (!isWanted && !host?.writable) return null;
  // Under `npm start`, results may have arrived since the page was built.
  const overview = host?.writable ? await fetchOverview() : built;
  return (await import('./lookups.ts')).find(linked, overview);
}

/** The one machine that a page is about. Create it while a component is being initialised. */
export class Choice {
  readonly view: View | null;
  readonly lookup: Fetched<Found | null>;

  constructor(overview: Overview) {
    const { defaultRun: run, defaultPair: pair } = overview;
    const firstView = run && viewOf({ run, pair, overview, causes: overview.causes });

    const linked = $derived(address.parameters && (address.parameters.machine?.[0] ?? ''));
    this.lookup = new Fetched(() => {
      const isWanted = ownRuns.keptIds.length > 0 || Boolean(linked || recall(CHOSEN));
      return linked === null ? null : lookUp(linked, overview, isWanted);
    });
    this.view = $derived.by(() => {
      const drawn = this.lookup.value?.drawn;
      if (!drawn) return firstView;
      const { findCauses, ...runs } = drawn;
      return viewOf({ ...runs, causes: { ...runs.overview.causes, ...findCauses() } });
    });

    linkFiguresTo(
      () =>
        this.view && {
          name: 'machine',
          runs: [this.view.run],
          pair: this.view.pair,
          instead: this.view.overview.defaultRun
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
