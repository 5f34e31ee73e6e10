<!-- One machine's parts, and the chosen one's story: what it is, who pays it, and how we know. -->
<script lang="ts">
  import { bootSwitches, mitigationsNamed } from '$lib/domain/machine/mitigations.ts';
  import { exposureSentences } from '$lib/domain/machine/exposure-words.ts';
  import { headlineOf } from '$lib/domain/result/headline.ts';
  import { costRange, formatCost, type TimeUnit } from '$lib/domain/text/units.ts';
  import { capitalised } from '$lib/domain/text/words.ts';
  import Segmented from '$lib/ui/Segmented.svelte';
  import BasisTag from '../BasisTag.svelte';
  import { mitigationTraceLink } from '../call-path/links.ts';
  import { cpuStepLink } from '../cpu-steps.ts';
  import { cpuIn } from '../machine-label.ts';
  import type { Explained } from './findings.ts';
  import { howWeKnow, whatItIs } from './part-words.ts';

  interface Props {
    machine: Explained;
    unit: TimeUnit;
    chosen: number;
    onchoose: (part: number) => void;
  }
  const { machine, unit, chosen, onchoose }: Props = $props();

  const { result } = $derived(machine.run);
  const part = $derived(machine.parts[chosen]);
  const step = $derived(
    part && cpuStepLink(part.kind === 'mitigation' ? (part.mitigations[0] ?? '') : part.kind)
  );
  const options = $derived(machine.parts.map(({ label }, value) => ({ value, label })));
</script>

{#if part}
  {const named = $derived(part.kind === 'mitigation' ? mitigationsNamed(part.mitigations) : [])}
  {const [min = 0, max = 0] = $derived(
    part.range.map((share) => Math.round(share * headlineOf(result)[unit]))
  )}
  <div class="story">
    <div class="screen-only">
      <Segmented label="Part" {options} value={chosen} onchange={onchoose} />
    </div>
    <div aria-live="polite">
      <p>
        <b>{part.name}: {formatCost(Math.round(part[unit]), unit)}</b>
        {#if min < max}({costRange({ min, max }, unit, ' to ')}){/if}
        <BasisTag basis={part.basis} />
        {#if step}<a class="why screen-only" href={step}>
            See why it is slow, inside the CPU →
          </a>{/if}
      </p>
      {#each named as mitigation (mitigation.id)}
        {const trace = $derived(mitigationTraceLink(mitigation.id, result.machine))}
        <p>
          {#if named.length > 1}<b data-tone="mitigation">{mitigation.name}.</b>{/if}
          {mitigation.does}
          <span class="muted">Against {mitigation.against}:</span>
          {mitigation.threat}
          <span class="muted">Paid by:</span>
          {mitigation.cpus}
          <span class="muted">Boot switch:</span>
          <code>{bootSwitches(mitigation, result.machine).join(' ')}</code>.
          {#if trace}<a href={trace}>See its instructions</a>.{/if}
        </p>
      {:else}
        <p>{whatItIs(part)}</p>
      {/each}
      <p>
        <span class="muted">How we know:</span>
        {howWeKnow(part, machine)}
        {#if named.length > 1}This run cannot tell them apart.{/if}
      </p>
    </div>
    {#each exposureSentences(capitalised(cpuIn(machine)), machine.machine) as sentence (sentence)}
      <p>{sentence}</p>
    {/each}
  </div>
{/if}

<style>
  .story {
    margin-block: 0.5rem 0.9rem;
    padding-left: 0.8rem;
    border-left: 2px solid var(--rule);
  }
  p {
    max-width: 44rem;
    margin: 0.5rem 0 0;
  }
  .why {
    display: inline-block;
    font-weight: 650;
  }
  code {
    overflow-wrap: anywhere;
  }
</style>
