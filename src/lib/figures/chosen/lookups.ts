import { machineLabel } from '../machine-label.ts';
import type { Overview } from '$lib/domain/crowd/overview.ts';
import { causesOf } from '$lib/domain/crowd/explained.ts';
import { summarise, type Summary } from '$lib/domain/crowd/summary.ts';
import { formatTime } from '$lib/domain/text/units.ts';
import { fetchIndex, fetchRun } from '$lib/data/client.ts';
import { pairingOf } from '$lib/data/other-half.ts';
import { ownRuns } from '$lib/data/own-runs.svelte.ts';
import { replaceable } from '$lib/data/stand-ins.svelte.ts';
import { recall, store } from '$lib/data/storage.ts';
import type { Run } from '$lib/domain/result/schema.ts';
import { CHOSEN } from './choice.svelte.ts';

const LAST_MEASURED = 'syscost:last-measured';

/** A run that `npm start` has just made is chosen once. After that, the reader's choice stands. */
function remembered(): string | null {
  const made = ownRuns.justMeasured?.id;
  if (made && recall(LAST_MEASURED) !== made)
    for (const key of [LAST_MEASURED, CHOSEN]) store(key, made);
  return recall(CHOSEN);
}

const ownOption = (row: Summary) => ({
  id: row.id,
  label: `${formatTime(row.ns)}${row.disturbed ? ', disturbed' : ''} · ${row.name ? `${row.name}: ` : ''}${machineLabel(row)}${row.mode === 'quick' ? ' (quick run)' : ''}`
});

/** The machine in the address, else the run just made, else the one remembered, else the default. */
export async function find(linked: string, overview: Overview) {
  const { defaultRun, defaultPair } = overview;
  const id = linked || remembered();
  const isDefault = !id || id === defaultRun?.id;
  const [wanted, index] = await Promise.all([
    isDefault ? defaultRun : fetchRun(id),
    isDefault ? [] : fetchIndex().catch(() => [])
  ]);
  const run: Run | null = wanted ?? defaultRun;
  const { pair, unfetched } = run
    ? await pairingOf(run, run === defaultRun ? [] : index)
    : { pair: null, unfetched: null };
  const halves = pair ? [pair.on, pair.off] : [];
  const isBuilt = !run || (run === defaultRun && !pair);
  // The default run was found without the index, which its private pair needs.
  const gallery = isBuilt || index.length > 0 ? index : await fetchIndex().catch(() => []);
  return {
    drawn: run && {
      run: pair && run === defaultRun ? replaceable(run) : run,
      pair: pair ?? (run === defaultRun ? defaultPair : null),
      overview,
      findCauses: () => (isBuilt ? {} : causesOf([run, ...halves], gallery, ownRuns.reference))
    },
    isMissing: !!linked && !wanted,
    unfetched,
    own: ownRuns.all.map((each) => ownOption(summarise(each)))
  };
}

export type Found = Awaited<ReturnType<typeof find>>;
