<!-- Each defence's instructions beside its cycles. Choosing one picks out its marks. -->
<script lang="ts">
  import { formatNumber } from '$lib/domain/text/units.ts';
  import { percent } from '$lib/charts/axes.ts';
  import { MOVES, priceOrigin, type PricedRow } from './prices.ts';

  interface Props {
    rows: PricedRow[];
    chosen: string;
    onchoose: (id: string) => void;
  }
  const { rows, chosen, onchoose }: Props = $props();
  const group = $props.id();

  const most = $derived({
    instructions: Math.max(...rows.map(({ instructions }) => instructions)),
    cycles: Math.max(1, ...rows.map(({ price }) => price?.cycles ?? 0))
  });
</script>

<div class="line heads" aria-hidden="true">
  <span></span><span>Instructions</span><span>Cycles</span>
</div>
<div role="radiogroup" aria-label="Mitigation">
  {#each rows as { id, name, note, instructions, price } (id)}
    <label
      class={['line', { chosen: id === chosen }]}
      data-tone={id === MOVES ? 'registers' : 'mitigation'}
    >
      <input type="radio" name={group} checked={id === chosen} onchange={() => onchoose(id)} />
      <span><b>{name}</b> <small>{note}</small></span>
      <span class="bar">
        <i style:width={percent((60 * instructions) / most.instructions)}></i>
        {formatNumber(instructions)}<span class="visually-hidden">instructions,</span>
      </span>
      <span class="bar cycles">
        {#if price}
          <i style:width={percent((36 * price.cycles) / most.cycles)}></i>
          {price.basis === 'replayed' ? '≥\u2009' : ''}{formatNumber(price.cycles)}
          <span class="visually-hidden">cycles,</span>
          <small>{priceOrigin(price)}</small>
        {:else}
          <small>no figure for this CPU</small>
        {/if}
      </span>
    </label>
  {/each}
</div>

<style>
  .line {
    position: relative;
    display: grid;
    grid-template-columns: 29% 22% minmax(0, 1fr);
    align-items: center;
    gap: 0.5rem;
    padding: 0.3rem 0.5rem;
    border-radius: 0.4rem;
    line-height: 1.15;
  }
  .heads,
  small {
    color: var(--muted);
    font-size: var(--text-xs);
  }
  .heads {
    padding-block: 0.3rem 0.1rem;
    white-space: nowrap;
  }
  b {
    color: var(--tone-text);
    font-weight: 650;
  }
  label:hover,
  .chosen {
    background: var(--sunken);
  }
  label:has(:focus-visible) {
    outline: 2px solid var(--link);
  }
  input {
    position: absolute;
    inset: 0;
    width: 100%;
    height: 100%;
    margin: 0;
    opacity: 0;
    cursor: pointer;
  }
  .bar {
    display: flex;
    align-items: center;
    gap: 0 0.35rem;
  }
  .cycles {
    flex-wrap: wrap;
  }
  i {
    flex: none;
    min-width: 2px;
    height: 1rem;
    border-radius: 2px;
    background: var(--tone);
    transition: width 0.25s;
  }
  @media (width < 40rem) {
    .line {
      grid-template-columns: 31% 26% minmax(0, 1fr);
    }
    small {
      display: block;
      width: 100%;
    }
  }
</style>
