<script lang="ts">
  import Figure from '$lib/charts/Figure.svelte';
  import { ownRuns } from '$lib/data/own-runs.svelte.ts';
  import { ownEntries, type Entry } from '$lib/domain/crowd/listing/entries.ts';
  import { fastestFirst, rankAlone, rankCpus } from '$lib/domain/crowd/listing/ranking.ts';
  import type { Run } from '$lib/domain/result/schema.ts';
  import { link } from '$lib/ui/links.ts';
  import Ranking from './Ranking.svelte';
  import { rankTable } from './rows.ts';
  import { standingTitle } from './standing.ts';

  const { run, entries }: { run: Run; entries: Entry[] } = $props();

  const own = $derived(
    entries.find(({ id }) => id === run.id) ??
      (ownEntries([run], [], ownRuns.reference)[0] as Entry)
  );
  const cpus = $derived(rankCpus(entries, 'ns'));
  const isRepeat = ({ machine, setting }: Entry) =>
    machine === own.machine && setting === own.setting;
  const ranks = $derived(
    fastestFirst([rankAlone(own, 'ns'), ...cpus.filter(({ entry }) => !isRepeat(entry))])
  );
</script>

<Figure name="standing" title={standingTitle(own, entries, cpus)} table={rankTable(ranks, 'ns')}>
  <Ranking {ranks} unit="ns" isPicked={({ entry }) => entry === own} />
  {#snippet caption()}
    This run, in bold, beside a typical run of each CPU in
    <a href={link('/gallery/')}>the gallery</a>; the split by cause is estimated.
  {/snippet}
</Figure>
