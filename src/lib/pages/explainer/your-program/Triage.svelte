<script lang="ts">
  import { sum } from 'd3-array';
  import Figure from '$lib/charts/Figure.svelte';
  import Stack from '$lib/charts/Stack.svelte';
  import BasisTag from '$lib/figures/BasisTag.svelte';
  import RunSource from '$lib/figures/RunSource.svelte';
  import { HEADLINE, headlineOf } from '$lib/domain/result/headline.ts';
  import type { Run } from '$lib/domain/result/schema.ts';
  import { control } from '$lib/ui/address.svelte.ts';
  import { indexIn } from '$lib/ui/codec.ts';
  import Command from '$lib/ui/Command.svelte';
  import { drawnFrom } from '$lib/ui/link-context.ts';
  import { triageCases } from '$lib/domain/program/triage.ts';

  const { run }: { run: Run } = $props();
  const shown = control('triage.case', indexIn(4));
  drawnFrom([HEADLINE]);

  const cases = $derived(triageCases(headlineOf(run.result).ns));
  const table = $derived({
    columns: ['Case', 'The sign', 'What to do'],
    rows: cases.map(({ name, sign, remedy }) => [name, sign, remedy])
  });
</script>

<Figure
  name="triage"
  title="Four ways to lose time to system calls, and a command that tells each"
  {table}
>
  {#each cases as { name, timeline, command, sign, remedy }, index (name)}
    <!-- Not <details>, whose closed parts cannot be printed. -->
    <section class={{ open: index === shown.value }}>
      <button
        type="button"
        aria-expanded={index === shown.value}
        onclick={() => (shown.value = index)}
      >
        <span class="name">{name}</span>
        <Stack
          segments={timeline.map((part) => ({ ...part, hatched: true }))}
          max={sum(timeline, ({ value }) => value)}
        />
      </button>
      <div>
        <Command text={command} />
        <p><b>The sign.</b> {sign}</p>
        <p><b>What to do.</b> {remedy}</p>
      </div>
    </section>
  {/each}

  {#snippet caption()}
    <BasisTag basis="illustrative" /> Each strip sketches a core’s time:
    <b data-tone="code">your code</b>,
    <b data-tone="crossing">the crossing</b>, <b data-tone="kernel">kernel work</b>,
    <b data-tone="after">after-effects</b> and <b data-tone="neutral">another program</b>.
    Thresholds:
    <RunSource {run} basis="derived" />
  {/snippet}
</Figure>

<style>
  section {
    border-top: 1px solid var(--rule);
  }
  section > div {
    padding-bottom: 0.5rem;
  }
  @media screen and (scripting: enabled) {
    section:not(.open) > div {
      display: none;
    }
  }
  button {
    display: grid;
    align-items: center;
    gap: 0.4rem 1rem;
    width: 100%;
    padding: 0.75rem 0;
    border: 0;
    background: none;
    color: inherit;
    font: inherit;
    text-align: left;
    cursor: pointer;
  }
  .name {
    font-weight: 650;
  }
  .name::before {
    content: '';
    display: inline-block;
    margin: 0 0.6rem 0.1rem 0.1rem;
    padding: 0.17rem;
    border: solid var(--muted);
    border-width: 0 1.5px 1.5px 0;
    rotate: -45deg;
  }
  .open .name::before {
    rotate: 45deg;
  }
  section :global(.command) {
    margin-block: 0 0.75rem;
  }
  p {
    margin-bottom: 0.4rem;
  }
  @media (width >= 40rem) {
    button {
      grid-template-columns: 13.5rem minmax(0, 1fr);
    }
  }
</style>
