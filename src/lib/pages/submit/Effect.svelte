<!-- What a run would join or change in the gallery, and if it makes no pair there, why not. -->
<script lang="ts">
  import { effectOf } from '$lib/domain/crowd/effect.ts';
  import { summarise, type Summary } from '$lib/domain/crowd/summary.ts';
  import { ownRuns } from '$lib/data/own-runs.svelte.ts';
  import { runDate } from '$lib/domain/crowd/words.ts';
  import type { Run } from '$lib/domain/result/schema.ts';
  import { link } from '$lib/ui/links.ts';
  import { resultLink } from '$lib/data/run-links.ts';
  import { partnerOf } from './partner.ts';

  interface Props {
    run: Run;
    /** The runs on the form, which go in together. */
    batch: Run[];
    index: Summary[];
  }
  const { run, batch, index }: Props = $props();

  const others = $derived(
    batch.filter(({ id }) => id !== run.id && !index.some((row) => row.id === id))
  );
  const effect = $derived(effectOf(run, [...index, ...others.map((other) => summarise(other))]));
  // The visitor's own files say more than the index does, such as that two ids differ.
  const own = $derived(partnerOf(run, ownRuns.all));
  const unpaired = $derived(
    own && 'reasons' in own
      ? { id: own.nearest.id, date: own.nearest.result.run.date, reasons: own.reasons }
      : effect.unpaired && { ...effect.unpaired.nearest, reasons: effect.unpaired.reasons }
  );
</script>

<p class={['notice', { good: effect.pair }]}>
  <strong>
    {effect.known ? 'In the gallery' : 'If you publish it'}{others.length > 0
      ? ' with the rest'
      : ''}:
  </strong>
  {effect.sentences.join(' ')}
</p>
{#if !effect.pair}
  <p class="notice">
    {#if own && 'pair' in own}
      It pairs with another of your runs, which is not on this form. Bring that one too.
    {:else if unpaired}
      <strong>Not a pair</strong> with
      <a href={resultLink(unpaired.id)}>the run of {runDate(unpaired.date)}</a>.
      {unpaired.reasons.join(' ')}
      <a href={link('/reboot/')}>How to make a pair</a>
    {:else}
      This run has no partner yet. One more, with mitigations switched, would show
      <a href={link('/reboot/')}>what they cost this machine</a>.
    {/if}
  </p>
{/if}
