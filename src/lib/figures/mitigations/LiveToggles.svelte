<script lang="ts">
  import {
    controlIsSteady,
    NOISY_TOGGLES,
    skippedToggles,
    toggles
  } from '$lib/domain/cost/toggles.ts';
  import { formatTime } from '$lib/domain/text/units.ts';
  import { headlineOf } from '$lib/domain/result/headline.ts';
  import type { Result } from '$lib/domain/result/schema.ts';

  const { result }: { result: Result } = $props();

  const measured = $derived(toggles(result));
  const control = $derived(measured.find(({ name }) => name === 'control'));
  const settings = $derived(measured.filter(({ name }) => name !== 'control'));
  const refused = $derived(skippedToggles(result).filter(({ name }) => name !== 'control'));
  const signed = (ns: number) => (ns > 0 ? '+' : '') + formatTime(ns);
</script>

{#if settings.length || refused.length}
  <div>
    <p class="heading">
      <b>Live toggles:</b> what a process adds to its own {formatTime(headlineOf(result).ns)} call by
      turning one on
    </p>
    <dl>
      {#each settings as { name, label, meaning, ns, insideNoise } (name)}
        <div>
          <dt>{label}</dt>
          <dd class={['value', { none: insideNoise }]}>{insideNoise ? 'none' : signed(ns)}</dd>
          <dd>{meaning}</dd>
        </div>
      {/each}
      {#each refused as { name, label, reason } (name)}
        <div>
          <dt>{label}</dt>
          <dd class="value none">not offered</dd>
          <dd>{reason}</dd>
        </div>
      {/each}
    </dl>
    {#if control && settings.length}
      <p class="control">
        A control with nothing changed differed by {formatTime(Math.abs(control.measuredNs))}.
        {controlIsSteady(result)
          ? '“None” is a difference inside the noise.'
          : 'That is over 1% of the call, so take these as rough.'}
        {#if settings.some(({ noisy }) => noisy)}<b>{NOISY_TOGGLES}</b>{/if}
      </p>
    {/if}
  </div>
{/if}

<style>
  dl {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(9.5rem, 1fr));
    gap: 0.8rem 1rem;
    margin: 0;
  }
  dd,
  .control {
    margin: 0;
    color: var(--muted);
    font-size: var(--text-xs);
    line-height: 1.25;
  }
  .value {
    color: var(--mitigation-text);
    font-size: var(--text-l);
    font-weight: 650;
  }
  .none {
    color: var(--muted);
    font-weight: 400;
  }
  .control {
    margin-top: 0.7rem;
  }
</style>
