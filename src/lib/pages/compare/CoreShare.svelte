<script lang="ts">
  import { coresPhrase } from '$lib/domain/cost/rate.ts';
  import BasisTag from '$lib/figures/BasisTag.svelte';
  import type { Result } from '$lib/domain/result/schema.ts';
  import NumberField from '$lib/ui/NumberField.svelte';
  import { gapAtRate } from '$lib/domain/crowd/comparison.ts';

  interface Props {
    before: Result;
    after: Result;
    rate: number | null;
    onrate: (rate: number | null) => void;
  }
  const { before, after, rate, onrate }: Props = $props();

  const { perCall, share, isNoise } = $derived(gapAtRate(before, after, rate ?? 0));
</script>

<p>
  A call on B takes {perCall} than on A. At
  <label><NumberField id="rate" value={rate} onchange={onrate} /> calls a second</label>,
  <output for="rate">
    {#if rate}that explains <b data-tone="crossing">{coresPhrase(share)}</b>.{:else}what does that
      come to? Give a number.{/if}
  </output>
</p>
<p class="small muted">
  <BasisTag basis="derived" />
  {#if isNoise}Two runs of one unchanged machine can differ by this much, so it may be nothing.{/if}
  This counts the null call alone. The work that real calls do, and what they leave behind in the caches,
  may have changed as well. To find your rate:
  <code>perf stat -e raw_syscalls:sys_enter -p PID sleep 1</code>
</p>

<style>
  p {
    max-width: var(--column);
  }
</style>
