<script lang="ts">
  import NumberField from '$lib/ui/NumberField.svelte';
  import type { Change, GalleryState } from '../browse/state.ts';
  import { readCost } from './typed-cost.ts';

  const {
    state,
    verdict,
    change
  }: { state: GalleryState; verdict: string | null; change: Change } = $props();
</script>

<div>
  <span class="field screen-only">
    <label for="mine">Is my number normal?</label>
    <NumberField
      id="mine"
      value={state.mine}
      unit={state.unit}
      read={(text) => readCost(text)?.value ?? null}
      onchange={(mine, text) =>
        change({ mine, unit: readCost(text)?.unit ?? state.unit }, state.mine !== null)}
    />
  </span>
  <p role="status">
    {#if verdict}
      {verdict}
    {:else}
      <span class="muted screen-only">
        Type it, as “150 cycles” or “1.5 µs”, or <a href="#files">drop a result file</a> on this page.
      </span>
    {/if}
  </p>
</div>

<style>
  div {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 0.4rem 1.25rem;
    margin-top: 0.9rem;
    padding-top: 0.9rem;
    border-top: 1px solid var(--rule);
  }
  .field {
    display: flex;
    align-items: center;
    gap: 0.5rem;
  }
  label {
    font-weight: 650;
  }
  p {
    flex: 1 1 18rem;
    margin: 0;
  }
</style>
