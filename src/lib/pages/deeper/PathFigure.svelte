<script lang="ts">
  import Figure from '$lib/charts/Figure.svelte';
  import BasisTag from '$lib/figures/BasisTag.svelte';
  import { control } from '$lib/ui/address.svelte.ts';
  import { indexIn } from '$lib/ui/codec.ts';
  import Segmented from '$lib/ui/Segmented.svelte';

  const STOPS = [
    { name: 'Entry', tone: 'crossing', does: 'switches stacks, saves registers, tests the flags' },
    { name: 'ptrace', tone: 'ink', does: 'stops the thread and wakes the tracer' },
    { name: 'seccomp', tone: 'mitigation', does: 'checks the bitmap, or runs the filter' },
    { name: 'Tracepoint', tone: 'ink', does: 'runs each attached program' },
    { name: 'Handler', tone: 'kernel', does: 'does what you asked' },
    { name: 'Exit', tone: 'crossing', does: 'restores registers and returns' }
  ];
  const CASES = [
    { label: 'Plain', title: 'A plain call passes every checkpoint with one test', visits: [] },
    {
      label: 'Container',
      title: 'A container adds one stop: its seccomp filter',
      visits: ['seccomp']
    },
    {
      label: 'eBPF',
      title: 'An eBPF program runs in your call, on your time',
      visits: ['Tracepoint']
    },
    {
      label: 'strace',
      title: 'strace stops the call while another process looks',
      visits: ['ptrace']
    }
  ].map((each) => ({ ...each, visits: ['Entry', ...each.visits, 'Handler', 'Exit'] }));

  const options = CASES.map(({ label }, value) => ({ value, label }));
  const table = {
    columns: ['Case', 'Stops'],
    rows: CASES.map(({ label, visits }) => [label, visits.join(', ')])
  };

  const chosen = control('checkpoints.case', indexIn(CASES.length, 1));
</script>

<Figure name="checkpoints" title={CASES[chosen.value]?.title ?? ''} {table}>
  {#snippet controls()}<Segmented
      label="Surroundings"
      {options}
      bind:value={chosen.value}
    />{/snippet}
  <ol>
    {#each STOPS as { name, tone, does } (name)}
      {const visited = $derived(CASES[chosen.value]?.visits.includes(name))}
      <li data-tone={visited ? tone : 'neutral'} class={{ visited }}>
        <b>{name}</b>
        <span>
          {does}{#if !visited}<span class="visually-hidden">(skipped)</span>{/if}
        </span>
      </li>
    {/each}
  </ol>
  {#snippet caption()}
    <BasisTag basis="illustrative" /> The order is that of Linux 6.1, and varies by version. Tracers get
    a second turn on the way out.
  {/snippet}
</Figure>

<style>
  ol {
    display: grid;
    grid-auto-rows: 1fr;
    margin: 0;
    padding: 0;
    list-style: none;
  }
  li {
    display: grid;
    grid-template-columns: 1.1rem 5.5rem 1fr;
    align-items: center;
    gap: 0.7rem;
    min-height: 2.6rem;
    background: linear-gradient(to right, transparent 8px, var(--ink) 0 10px, transparent 0);
    color: var(--muted);
  }
  li::before {
    content: '';
    height: 1.1rem;
    border: 2px solid var(--tone);
    border-radius: 50%;
    scale: 0.6;
    translate: 0.85rem;
    transition: all 0.3s;
  }
  .visited {
    color: var(--ink);
  }
  .visited::before {
    background: var(--tone);
    box-shadow: 0 0 0 3px var(--surface);
    scale: 1;
    translate: 0;
  }
  b {
    color: var(--tone-text);
    font-weight: 400;
  }
  .visited b {
    font-weight: 650;
  }
</style>
