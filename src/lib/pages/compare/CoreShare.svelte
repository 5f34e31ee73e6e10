<script lang="ts">
  import { coresPhrase } from '$lib/domain/cost/rate.ts';
  import BasisTag from '$lib/figures/BasisTag.svelte';
  import type { Result } from '$lib/domain/result/schema.ts';
  import NumberField from './NumberField.svelte';
  import { gapAtRate } from '$lib/domain/crowd/comparison.ts';

  interface Props {
    before: Result;
    after: Result;
    rate: number | null;
    onrate: (rate: number | null) => void;
  }
  const { before, after, rate, onrate }: Props = $props();

  const gap = $derived(gapAtRate(before, after, rate ?? 0));
</script>

{#if gap}
  <h2>How much of a core is that?</h2>
  <p>
    A call on B takes {gap.perCall} than on A{gap.atOneClock ? ', at A’s clock speed' : ''}. At
    <label><NumberField id="rate" value={rate} onchange={onrate} /> calls a second</label>,
    <output for="rate">
      {#if rate}that explains <b data-tone="crossing">{coresPhrase(gap.share)}</b>.{:else}what does
        that come to? Give a number.{/if}
    </output>
  </p>
  <p class="small muted">
    <BasisTag basis="derived" />
    {#if gap.isNoise}Two runs of one unchanged machine can differ by this much, so it may be
      nothing.{/if}
    This counts the null call alone. The work that real calls do, and what they leave behind in the caches,
    may have changed as well. To find your rate:
    <code>perf stat -e raw_syscalls:sys_enter -p PID sleep 1</code>
  </p>
{/if}

<style>
  p {
    max-width: var(--column);
  }
</style>
