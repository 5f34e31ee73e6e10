<!-- What a run would join or change in the gallery, and if it makes no pair there, why not. -->
<script lang="ts">
  import { effectOf } from '$lib/domain/crowd/effect.ts';
  import { summarise, type Summary } from '$lib/domain/crowd/summary.ts';
  import { mightPair, nearestPartner } from '$lib/domain/crowd/unpaired.ts';
  import { ownRuns } from '$lib/data/own-runs.svelte.ts';
  import type { Run } from '$lib/domain/result/schema.ts';
  import { link } from '$lib/ui/links.ts';
  import { resultLink } from '$lib/data/run-links.ts';
  import { runDate } from '$lib/domain/text/words.ts';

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
  const gallery = $derived([...index, ...others.map((other) => summarise(other))]);
  const effect = $derived(effectOf(run, gallery));
  const nearest = $derived.by(() => {
    const own = summarise(run);
    const known = [...gallery, ...ownRuns.all.map((each) => summarise(each))];
    return nearestPartner(
      own,
      known.filter((other) => mightPair(own, other))
    );
  });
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
    {#if nearest?.reasons.length}
      <strong>Not a pair</strong> with
      <a href={resultLink(nearest.partner.id)}>the run of {runDate(nearest.partner.date)}</a>.
      {nearest.reasons.join(' ')}
      <a href={link('/reboot/')}>How to make a pair</a>
    {:else if nearest && gallery.includes(nearest.partner)}
      The gallery pairs the most protected boot with the least, and this one lies between.
    {:else if nearest}
      It pairs with another of your runs, which is not on this form. Bring that one too.
    {:else}
      This run has no partner yet. One more, with mitigations switched, would show
      <a href={link('/reboot/')}>what they cost its machine</a>.
    {/if}
  </p>
{/if}
