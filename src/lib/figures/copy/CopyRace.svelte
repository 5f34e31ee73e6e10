<!-- Two copies of one gigabyte, at their true relative speeds, until the faster one is done. -->
<script lang="ts">
  import { Playback } from '$lib/charts/playback.svelte.ts';
  import PlayButton from '$lib/charts/PlayButton.svelte';
  import type { CopyPoint } from '$lib/domain/cost/copy.ts';
  import { formatBytes } from '$lib/domain/text/units.ts';
  import { control } from '$lib/ui/address.svelte.ts';
  import { between } from '$lib/ui/codec.ts';
  import TextSelect from '$lib/ui/TextSelect.svelte';
  import { raceAt } from './copy-findings.ts';

  interface Props {
    curve: CopyPoint[];
    points: CopyPoint[];
    nullCallNs: number;
    onchoose: (lane: number, bytes: number) => void;
  }
  const { curve, points, nullCallNs, onchoose }: Props = $props();

  const playback = new Playback({
    seconds: () => 4,
    stops: () => [0.25, 0.5, 0.75],
    kept: control('copy-curve.at', between(0, 1, 1))
  });
  const race = $derived(raceAt(points, nullCallNs, playback.position));
  const { says } = $derived(raceAt(points, nullCallNs, playback.told));
  const sizes = $derived(curve.map(({ bytes }) => ({ value: bytes, label: formatBytes(bytes) })));
</script>

<div class="race" {@attach playback.pauseOffScreen}>
  <div class="start">
    <PlayButton {playback} label="Race" />
    <span>{says}</span>
  </div>
  {#each race.lanes as { bytes, share, text }, lane (lane)}
    <TextSelect
      label={lane ? 'Buffer to race against' : 'Buffer in the race'}
      text={formatBytes(bytes)}
      options={sizes}
      value={bytes}
      onchange={(size) => onchoose(lane, size)}
    />
    <div data-tone={lane ? 'series-1' : 'ink'}>
      <div class="file"><i style:translate="{100 * (share - 1)}%"></i></div>
      <small>{text}</small>
    </div>
  {/each}
</div>

<style>
  .race {
    display: grid;
    grid-template-columns: 6.1rem minmax(0, 1fr);
    align-items: center;
    gap: 0.4rem 0.75rem;
    margin-top: 0.75rem;
    padding-top: 0.75rem;
    border-top: 1px solid var(--rule);
  }
  .start {
    display: flex;
    grid-column: 1 / -1;
    align-items: center;
    gap: 0.75rem;
  }
  .start > :global(button) {
    flex: none;
  }
  .file {
    height: 0.7rem;
    overflow: hidden;
    background: var(--sunken);
  }
  i {
    display: block;
    height: 100%;
    background: var(--tone);
    will-change: translate;
  }
  small {
    display: block;
  }
  @media (width >= 46rem) {
    .race {
      grid-template-columns: 16rem 6.1rem minmax(0, 1fr);
    }
    .start {
      grid-area: 1 / 1 / 3;
      font-size: var(--text-xs);
    }
  }
</style>
