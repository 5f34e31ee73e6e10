<script lang="ts">
  import { conceptOf, type Stage } from '$lib/analysis/breakdown.ts';
  import { describeMachine } from '$lib/analysis/machine.ts';
  import { syscallMitigations } from '$lib/analysis/mitigations.ts';
  import Figure from '$lib/charts/Figure.svelte';
  import BreakdownBar from '$lib/figures/BreakdownBar.svelte';
  import RunSource from '$lib/figures/RunSource.svelte';
  import type { Run } from '$lib/result/schema.ts';
  import Slider from '$lib/ui/Slider.svelte';
  import Route from '../Route.svelte';
  import Sides from '../Sides.svelte';
  import { stepsOf, type CpuState } from './steps.ts';

  const { run }: { run: Run } = $props();

  /** Where each step stands on the diagram. */
  const STOPS = [
    [8, 28],
    [20, 50],
    [28, 72],
    [39, 72],
    [54, 72],
    [69, 72],
    [80, 50],
    [92, 28]
  ] as const;
  const FIELDS: (keyof CpuState)[] = ['privilege', 'stack', 'page tables', 'registers'];

  let index = $state(0);

  const { arch, pageTableIsolation } = $derived(describeMachine(run.result.machine));
  const defences = (stage: Stage): string[] =>
    syscallMitigations(run.result.machine)
      .filter(({ where }) => where.some((place) => place === stage))
      .map(({ name }) => name);
  const steps = $derived(stepsOf(arch, pageTableIsolation, defences));
  const step = $derived(steps[index]);
  const [left, top] = $derived(STOPS[index] ?? STOPS[0]);
  const last = STOPS.length - 1;
</script>

<Figure
  name="steps"
  title="Eight steps, and only one of them is what you asked for"
  table={{ columns: ['Step', 'What happens'], rows: steps.map(({ name, text }) => [name, text]) }}
>
  {#snippet controls()}
    <Slider label="Step {index + 1}:" text={step?.name ?? ''} max={last} bind:value={index} />
    <button
      type="button"
      class="button primary"
      onclick={() => (index = (index + 1) % STOPS.length)}
    >
      {index === last ? 'Again' : 'Next'}
    </button>
  {/snippet}
  {#if step}
    <Sides
      height="9.5rem"
      label="The call’s path, down into the kernel and back, at step {index + 1}"
    >
      <Route d="M3 28H20M80 28H97" tone="code" />
      <Route d="M20 28V72H47M61 72H80V28" tone="crossing" />
      <Route d="M47 72H61" tone="kernel" />
      {#each STOPS as [x, y], stop (stop)}<i style:left="{x}%" style:top="{y}%"></i>{/each}
      <span class="cpu" style:left="{left}%" style:top="{top}%">{index + 1}</span>
    </Sides>
    <div class="story" aria-live="polite">
      {#each steps as each (each.name)}
        <p class={{ waiting: each !== step }}>
          <b data-tone={conceptOf({ stages: [each.stage] })}>{each.name}.</b>
          {each.text}
        </p>
      {/each}
    </div>
    <dl>
      {#each FIELDS as field (field)}
        <div class={{ changed: index > 0 && steps[index - 1]?.state[field] !== step.state[field] }}>
          <dt>{field}</dt>
          <dd>{step.state[field]}</dd>
        </div>
      {/each}
    </dl>
    <BreakdownBar result={run.result} lit={step.stage} height="1.25rem" />
  {/if}
  {#snippet caption()}
    <RunSource {run} basis="derived" /> The bar is to scale and the path is not. The steps are those of
    Linux on {arch === 'aarch64' ? 'arm64' : 'x86-64, without FRED'}{arch === 'aarch64' ||
    arch === 'x86_64'
      ? ''
      : ', which is not this machine’s architecture'}.
  {/snippet}
</Figure>

<style>
  .button {
    min-width: 4.5rem;
  }
  i,
  .cpu {
    position: absolute;
    border-radius: 50%;
    transform: translate(-50%, -50%);
  }
  i {
    width: 0.65rem;
    height: 0.65rem;
    border: 2px solid var(--muted);
    background: var(--surface);
  }
  .cpu {
    width: 1.7rem;
    background: var(--ink);
    color: var(--paper);
    font: 700 var(--text-s) / 1.7rem var(--sans);
    text-align: center;
    transition: 0.35s;
  }
  /* Every step's text is laid out in one cell, so that the figure keeps its height. */
  .story {
    display: grid;
    margin-block: 0.9rem;
    font-size: var(--text-m);
  }
  p {
    grid-area: 1 / 1;
    margin: 0;
  }
  .waiting {
    visibility: hidden;
  }
  dl {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(9.5rem, 1fr));
    gap: 0.4rem;
    margin: 0 0 0.9rem;
  }
  dl div {
    padding: 0.35rem 0.6rem;
    border: 1.5px solid transparent;
    border-radius: var(--radius);
    background: var(--sunken);
  }
  dl .changed {
    border-color: var(--ink);
    font-weight: 650;
  }
  dt {
    color: var(--muted);
    font-size: var(--text-xs);
    font-weight: 400;
  }
  dd {
    margin: 0;
  }
</style>
