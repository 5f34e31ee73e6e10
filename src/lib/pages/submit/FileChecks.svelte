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
  {#each new Set(tray.repeats) as source (source)}
    <p class="notice">{source} holds a run that is already on this form.</p>
  {/each}
  {#each tray.drafts.filter(({ status }) => status === 'listed') as draft (draft)}
    <Receipt {draft} />
  {/each}
  {#each tray.drafts.filter(({ status }) => status !== 'listed') as draft (draft)}
    {const { result } = $derived(draft.run)}
    {const { ns, cycles } = $derived(headlineOf(result))}
    <div class={['notice', result.quality.disturbed ? 'bad' : 'good']}>
      {#if draft.status === 'unsent'}
        <button type="button" class="text-button" onclick={() => tray.remove(draft)}>
          Remove<span class="visually-hidden">&nbsp;{draft.source}</span>
        </button>
      {/if}
      <p>
        <strong>
          {draft.source} is valid{result.quality.disturbed ? ', but was disturbed' : ''}.
        </strong>
        A syscall takes {formatTime(ns)}{hasCycles(result) ? `, or ${formatCycles(cycles)},` : ''}
        on {machineLabel(describeMachine(result.machine))}.
      </p>
      {#if result.machine.environment.container && result.machine.environment.seccomp_mode}
        <p>
          Its container’s seccomp filter is part of every figure. To measure without it, start the
          container with <code>--security-opt seccomp=unconfined</code>.
        </p>
      {/if}
      {#each draft.runFlags as flag (flag)}
        <p><strong>Unusual:</strong> {flag}</p>
      {/each}
    </div>
  {/each}
</div>

<style>
  .notice p:not(:last-child) {
    margin-bottom: 0.3rem;
  }
  button {
    float: right;
    margin-left: 1rem;
  }
</style>
