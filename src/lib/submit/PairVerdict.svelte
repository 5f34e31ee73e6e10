<script lang="ts">
  import { formatTime } from '$lib/analysis/units.ts';
  import { headlineOf } from '$lib/result/headline.ts';
  import type { Run } from '$lib/result/schema.ts';
  import { link, resultLink } from '$lib/ui/links.ts';
  import type { Pairing } from './partner.ts';

  const { pairing }: { pairing: Pairing } = $props();

  const cost = ({ result }: Run) => formatTime(headlineOf(result).ns);
</script>

{#if !pairing}
  <p class="notice">
    This run has no partner yet. One more, with mitigations switched, would show
    <a href={link('/reboot/')}>what they cost this machine</a>.
  </p>
{:else if 'pair' in pairing}
  {const { on, off } = $derived(pairing.pair)}
  <p class="notice good">
    <strong>This completes a pair.</strong> A call takes
    <a href={resultLink(on.id)}>{cost(on)} with mitigations</a> and
    <a href={resultLink(off.id)}>{cost(off)} without</a>. The gallery joins the two once it has
    both.
  </p>
{:else}
  <p class="notice">
    <strong>Not a pair</strong> with
    <a href={resultLink(pairing.nearest.id)}>
      the run of {pairing.nearest.result.run.date.slice(0, 10)}
    </a>.
    {pairing.reasons.join(' ')}
    <a href={link('/reboot/')}>How to make a pair</a>
  </p>
{/if}
