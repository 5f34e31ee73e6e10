<script lang="ts">
  import Figure from '$lib/charts/Figure.svelte';
  import BasisTag from '$lib/figures/BasisTag.svelte';
  import { control } from '$lib/ui/address.svelte.ts';
  import { indexIn } from '$lib/ui/codec.ts';
  import Segmented from '$lib/ui/Segmented.svelte';
  import { DOORS, JOBS, WORKERS } from './doors.ts';

  const TONES = ['code', 'crossing', 'kernel'];
  const options = DOORS.map(({ name }, value) => ({ value, label: name }));
  const table = {
    columns: ['Job', ...DOORS.map(({ name }) => name)],
    rows: JOBS.map((job, index) => [
      job,
      ...DOORS.map(({ division }) => WORKERS[division[index]?.[0] ?? 1])
    ])
  };

  const chosen = control('entry-instructions.door', indexIn(DOORS.length));
  const door = $derived(DOORS[chosen.value]);
</script>

<Figure name="entry-instructions" title={door?.title ?? ''} {table}>
  {#snippet controls()}<Segmented
      label="Instruction"
      {options}
      bind:value={chosen.value}
    />{/snippet}
  <div class="lanes" aria-hidden="true">
    {#each WORKERS as worker, index (worker)}<b data-tone={TONES[index]}>{worker}</b>{/each}
  </div>
  <ul>
    {#each door?.division ?? [] as [worker, how], index (index)}
      <li data-tone={TONES[worker]} style:translate="{worker * 100}%">
        <span>
          {JOBS[index]} <span class="visually-hidden">({WORKERS[worker]})</span>
          <small>{how}</small>
        </span>
      </li>
    {/each}
  </ul>
  {#snippet caption()}
    <BasisTag basis="illustrative" /> Who does each job of kernel entry, after the comments in Linux’s
    code, without mitigations.
  {/snippet}
</Figure>

<style>
  .lanes {
    display: grid;
    grid-template-columns: repeat(3, 1fr);
    align-items: end;
    padding-bottom: 0.4rem;
    text-align: center;
  }
  ul {
    display: grid;
    grid-auto-rows: 1fr;
    margin: 0;
    padding: 0.2rem 0;
    border-radius: var(--radius);
    background: linear-gradient(to right, transparent 33.3%, var(--sunken) 0 66.7%, transparent 0);
    list-style: none;
  }
  li {
    display: grid;
    width: 33.3%;
    padding: 0.2rem clamp(0.15rem, 1vw, 0.75rem);
    transition: translate 0.4s;
  }
  li > span {
    display: grid;
    align-content: center;
    padding: 0.3rem 0.2rem;
    border: 1.5px solid var(--tone);
    border-radius: 0.4rem;
    background: var(--surface);
    font-size: clamp(var(--text-xs), 2.5vw, var(--text-s));
    font-weight: 600;
    line-height: 1.2;
    text-align: center;
  }
</style>
