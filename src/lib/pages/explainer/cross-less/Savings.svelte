<script lang="ts">
  import { formatTime } from '$lib/domain/text/units.ts';
  import Bars from '$lib/charts/Bars.svelte';
  import Figure from '$lib/charts/Figure.svelte';
  import RunSource from '$lib/figures/RunSource.svelte';
  import type { Run } from '$lib/domain/result/schema.ts';
  import { control } from '$lib/ui/address.svelte.ts';
  import { words } from '$lib/ui/codec.ts';
  import { drawnFrom } from '$lib/ui/link-context.ts';
  import Segmented from '$lib/ui/Segmented.svelte';
  import { SAVINGS_PROBES, savingsOf, savingTitle } from './savings.ts';

  const { run }: { run: Run } = $props();
  const wanted = control('savings.of', words('log'));

  const savings = $derived(savingsOf(run.result));
  const saving = $derived(savings.find(({ value }) => value === wanted.value) ?? savings[0]);

  drawnFrom(SAVINGS_PROBES);
</script>

{#if saving}
  {const { subject, crossing, staying, beforeNs, afterNs } = $derived(saving)}
  <Figure
    name="savings"
    title={savingTitle(subject, beforeNs, afterNs)}
    table={{
      columns: ['Job', 'Asking each time', 'Not asking'],
      rows: savings.map((each) => [each.label, formatTime(each.beforeNs), formatTime(each.afterNs)])
    }}
  >
    {#snippet controls()}
      <Segmented
        label="Job"
        options={savings}
        value={saving.value}
        onchange={(value) => (wanted.value = value)}
      />
    {/snippet}
    <Bars
      rows={[
        {
          label: crossing[1],
          text: formatTime(beforeNs),
          segments: [{ value: beforeNs, tone: 'crossing' }]
        },
        {
          label: staying[1],
          text: formatTime(afterNs),
          segments: [{ value: afterNs, tone: 'code' }]
        }
      ]}
    />
    <p><b>The catch.</b> {saving.caveat}</p>
    {#snippet caption()}<RunSource {run} /> Time for one line, id, token, record or page.{/snippet}
  </Figure>
{/if}

<style>
  p {
    margin: 1rem 0 0;
  }
</style>
