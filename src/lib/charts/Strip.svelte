<!-- Labelled rows of ratios on one logarithmic axis, with 1× in the middle. -->
<script lang="ts">
  import { max, sort } from 'd3-array';
  import { logAxis, percent, setAxes } from './axes.ts';
  import Ticks from './Axis.svelte';
  import { pileUp } from './place.ts';
  import Rule from './Rule.svelte';

  const { rows }: { rows: { label: string; text: string; ratios: number[] }[] } = $props();

  const all = $derived(rows.flatMap(({ ratios }) => ratios));
  const reach = $derived(1.1 * Math.max(2, ...all, ...all.map((ratio) => 1 / ratio)));
  const x = $derived(logAxis(1 / reach, reach, { base: 2, format: (ratio) => `${ratio}×` }));
  // prettier-ignore
  setAxes({ get x() { return x; }, get y() { return x; } });
</script>

<div class="strip">
  <div class="behind" aria-hidden="true"><Ticks of="x" grid /><Rule at={1} /></div>
  <ul class="plain">
    {#each rows as { label, text, ratios } (label)}
      {const places = $derived(sort(ratios).map(x.at))}
      {const levels = $derived(pileUp(places, 2.6))}
      <li>
        <span>{label} <small>{text}</small></span>
        <div class="dots" style:--levels={(max(levels) ?? 0) + 1} aria-hidden="true">
          {#each places as place, index (index)}
            <i style:left={percent(place)} style:--level={levels[index]}></i>
          {/each}
        </div>
      </li>
    {/each}
  </ul>
</div>

<style>
  .strip {
    --label: min(11rem, 38%);
    position: relative;
    margin: 0 0.5rem 1.5rem 0;
  }
  .behind {
    position: absolute;
    inset: 0 0 0 var(--label);
  }
  li {
    display: grid;
    grid-template-columns: var(--label) 1fr;
    align-items: center;
    padding-block: 0.3rem;
    border-bottom: 1px solid var(--rule);
    line-height: 1.15;
  }
  small {
    display: block;
  }
  .dots {
    position: relative;
    height: calc(var(--levels) * 8px);
  }
  i {
    position: absolute;
    bottom: calc(var(--level) * 8px);
    margin-left: -3.5px;
    padding: 3.5px;
    border-radius: 50%;
    background: var(--ink);
  }
</style>
