<!-- One row for each structure, showing what it loses as the working set grows. -->
<script lang="ts">
  import type { Wipe } from '$lib/domain/cost/wipes.ts';
  import { percent, percentOf } from '$lib/charts/axes.ts';
  import type { Structure } from '$lib/domain/result/wipe-structures.ts';
  import { EFFECTS, refillText, withinWhole } from './findings.ts';

  interface Props {
    wipes: Wipe[];
    chosen: Structure;
    onchoose: (name: Structure) => void;
  }

  const { wipes, chosen, onchoose }: Props = $props();
  const group = $props.id();
</script>

<div role="radiogroup" aria-label="Structure">
  <div class="row heads" aria-hidden="true">
    <span></span><span>share lost</span><span>to refill one</span>
  </div>
  {#each wipes as wipe (wipe.name)}
    {const harmed = $derived(wipe.wiped || wipe.effect === 'crowded out')}
    <label class={['row option', { chosen: wipe.name === chosen }]}>
      <input
        type="radio"
        class="screen-only"
        name={group}
        checked={wipe.name === chosen}
        onchange={() => onchoose(wipe.name)}
      />
      <span>
        {wipe.label} <b data-tone={harmed ? 'after' : 'neutral'}>{EFFECTS[wipe.effect]}</b>
      </span>
      <span class="losses" data-tone="after">
        {#each wipe.losses as { size, share } (size)}
          <i>
            <i
              class={{ hatched: wipe.wiped === null && share > 0.05 }}
              style:height={percent(percentOf(1)(withinWhole(share)))}
            ></i>
          </i>
        {/each}
      </span>
      <small>{refillText(wipe)}</small>
    </label>
  {/each}
</div>

<style>
  .row {
    display: grid;
    grid-template-columns: 1fr 5rem 5rem;
    align-items: center;
    gap: 0.6rem;
    min-height: 2.5rem;
    padding: 0.15rem 0.6rem;
    border-radius: var(--radius);
    line-height: 1.15;
  }
  .heads {
    min-height: 0;
    color: var(--muted);
    font-size: var(--text-xs);
  }
  .row > :last-child {
    text-align: right;
    white-space: nowrap;
  }
  label:hover {
    background: var(--sunken);
  }
  .chosen {
    box-shadow: inset 0 0 0 1px var(--neutral);
  }
  b {
    white-space: nowrap;
  }
  @media (width < 34rem) {
    .row {
      grid-template-columns: 1fr 4.4rem 4.8rem;
      gap: 0.4rem;
      padding-inline: 0.4rem;
    }
    b {
      display: block;
    }
  }
  .losses {
    display: flex;
    gap: 2px;
    height: 1.6rem;
  }
  .losses > i {
    display: flex;
    flex: 1;
    align-items: flex-end;
    overflow: hidden;
    border-radius: 2px;
    background: var(--rule);
  }
  i i {
    flex: 1;
    background: var(--tone);
  }
</style>
