<!-- Every instruction of one call, on the reference kernel and CPU that are nearest this machine. -->
<script lang="ts">
  import { EVENT_NAMES, sampledShares } from '$lib/domain/cost/sampled.ts';
  import { formatShare } from '$lib/domain/text/units.ts';
  import Figure from '$lib/charts/Figure.svelte';
  import type { Run } from '$lib/domain/result/schema.ts';
  import { NULL_CALL } from '$lib/domain/trace/calls.ts';
  import { nearestTrace } from '$lib/domain/trace/nearest.ts';
  import { control } from '$lib/ui/address.svelte.ts';
  import { optionOf } from '$lib/ui/codec.ts';
  import { drawnFrom } from '$lib/ui/link-context.ts';
  import Segmented from '$lib/ui/Segmented.svelte';
  import RunSource from '../RunSource.svelte';
  import { heatOf, sharesPath } from './heat.ts';
  import { tracesLink } from './links.ts';
  import { LoadedPaths } from './loaded-paths.svelte.ts';
  import LoadNotice from './LoadNotice.svelte';
  import { Player } from './player.svelte.ts';
  import { withChange, type Traces } from './traces.ts';
  import TraceSource from './TraceSource.svelte';
  import Walk from './Walk.svelte';
  import { legsOf, walkTable, walkTitle } from './walk.ts';

  const { run, traces }: { run: Run; traces: Traces } = $props();

  const CALLS = [
    { value: NULL_CALL, label: 'getppid' },
    { value: 'invalid', label: 'Invalid' },
    { value: 'read', label: 'Read' },
    { value: 'read-blocking', label: 'Blocking' }
  ] as const;

  drawnFrom(['machine', 'sampled']);
  const call = control('steps.call', optionOf(CALLS));

  const nearest = $derived(nearestTrace(traces.index, run.result.machine));
  const wanted = $derived(nearest && withChange(traces.index, nearest, { call: call.value }));
  const loaded = new LoadedPaths(
    () => (wanted ? [wanted] : []),
    () => traces.paths
  );
  const path = $derived(loaded.value[0]);
  const legs = $derived(path ? legsOf(path) : []);
  const player = new Player(() => legs);

  const { sampled, machine } = $derived(run.result);
  const heat = $derived(
    path && path.id === nearest?.id && sharesPath(machine)
      ? heatOf(path, sampledShares(run.result))
      : null
  );
  const likeness = $derived.by(() => {
    if (!sharesPath(machine))
      return 'A reference kernel: this machine enters its own by other code.';
    return path?.id === nearest?.id
      ? 'A reference kernel, the nearest that we have to this machine’s, which will differ a little.'
      : 'A reference kernel and CPU, which need not be like this machine’s.';
  });
</script>

{#if path}
  <Figure name="steps" title={walkTitle(path)} table={walkTable(path, legs)}>
    {#snippet controls()}
      <Segmented
        label="Call"
        options={CALLS}
        value={call.value}
        onchange={(value) => {
          call.value = value;
          player.go(0);
        }}
      />
    {/snippet}
    <LoadNotice {loaded} />
    <Walk {path} {legs} {heat} {player} />
    {#snippet caption()}
      <TraceSource {path} />
      {likeness}
      Width is instructions, not time. <a href={tracesLink()}>All the traces</a>.
      {#if heat && sampled}
        <RunSource {run} basis="sampled" /> By {EVENT_NAMES[sampled.event]}; the area above a
        stretch is its share of this machine’s time.
        {#if heat.stretches.some(({ late }) => late)}
          Where hatched, interrupts are off and samples come late: we know the total, not the place.
        {/if}
        {#if heat.elsewhere >= 0.005}
          Another {formatShare(heat.elsewhere)} fell in functions that this path lacks.
        {/if}
      {/if}
    {/snippet}
  </Figure>
{/if}
