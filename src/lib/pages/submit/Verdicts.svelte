<script lang="ts">
  import { describeMachine } from '$lib/domain/machine/machine.ts';
  import { formatCycles, formatTime } from '$lib/domain/text/units.ts';
  import { machineLabel } from '$lib/figures/machine-label.ts';
  import { hasCycles } from '$lib/domain/result/cycles.ts';
  import { headlineOf } from '$lib/domain/result/headline.ts';
  import Receipt from './Receipt.svelte';
  import { tray } from './tray.svelte.ts';

  const MOST_REFUSALS = 20;
</script>

<div role="alert">
  {#each tray.refusals.slice(0, MOST_REFUSALS) as refusal (refusal)}
    <div class="notice bad">
      <p><strong>{refusal.source} cannot be used.</strong></p>
      {#each refusal.problems as problem (problem)}
        <p>
          {#if problem.field !== 'file'}<code>{problem.field}</code>{/if}
          {problem.message}
        </p>
      {/each}
    </div>
  {/each}
  {#if tray.refusals.length > MOST_REFUSALS}
    <p class="notice bad">And {tray.refusals.length - MOST_REFUSALS} more cannot be used.</p>
  {/if}
</div>

<div role="status">
  {#if tray.checking}<p class="notice">Checking against the gallery…</p>{/if}
  {#each tray.drafts.filter(({ status }) => status === 'listed') as draft (draft)}
    <Receipt {draft} />
  {/each}
  {#each tray.drafts.filter(({ status }) => status !== 'listed') as draft (draft)}
    {const { ns, cycles } = $derived(headlineOf(draft.run.result))}
    <div class={['notice', draft.run.result.quality.disturbed ? 'bad' : 'good']}>
      <button type="button" class="text-button" onclick={() => tray.remove(draft)}>
        Remove<span class="visually-hidden"> {draft.source}</span>
      </button>
      <p>
        <strong>
          {draft.source} is valid{draft.run.result.quality.disturbed ? ', but was disturbed' : ''}.
        </strong>
      </p>
      <p>
        A syscall takes {formatTime(ns)}{hasCycles(draft.run.result)
          ? `, or ${formatCycles(cycles)},`
          : ''} on {machineLabel(describeMachine(draft.run.result.machine))}.
      </p>
      {#each draft.runFlags as flag (flag)}
        <p><strong>Unusual:</strong> {flag}</p>
      {/each}
    </div>
  {/each}
</div>

<style>
  .notice {
    overflow-wrap: anywhere;
  }
  .notice p:not(:last-child) {
    margin-bottom: 0.3rem;
  }
  button {
    float: right;
    margin-left: 1rem;
  }
</style>
