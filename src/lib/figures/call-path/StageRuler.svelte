<!-- The stages over a PathPicture, each named if it has the room and numbered if not. -->
<script lang="ts">
  import { percent } from '$lib/charts/axes.ts';
  import type { Leg } from './walk.ts';

  const { legs, span, current }: { legs: Leg[]; span: number; current: number } = $props();

  /** A letter's share of a desk's width. */
  const LETTER = 0.0075;
</script>

<div class="ruler" aria-hidden="true">
  {#each legs as { name, from, to }, place (place)}
    {const share = $derived((to - from) / span)}
    <div class={{ current: place === current }} style:width={percent(100 * share)}>
      {#if share > 1.4 * LETTER * String(place + 1).length}
        <b class={{ tight: share < 0.025 * String(place + 1).length }}>{place + 1}</b>
      {/if}
      {#if share > (name.length + 3) * LETTER}<span>{name}</span>{/if}
    </div>
  {/each}
</div>

<style>
  .ruler {
    display: flex;
    margin-bottom: 0.3rem;
    color: var(--muted);
    font-size: var(--text-xs);
    line-height: 1.25rem;
    text-align: center;
    white-space: nowrap;
  }
  .ruler div {
    flex: none;
    height: 1.25rem;
    border-right: 1px solid var(--surface);
    border-radius: 3px;
    background: var(--sunken);
  }
  .ruler .current {
    background: var(--ink);
    color: var(--paper);
  }
  @media (width < 52rem) {
    span,
    .tight {
      display: none;
    }
  }
</style>
