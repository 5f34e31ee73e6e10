<!-- A null call in each environment, counted out in squares that are each one plain call. -->
<script lang="ts">
  import { range } from 'd3-array';
  import Figure from '$lib/charts/Figure.svelte';
  import { resultLink } from '$lib/data/run-links.ts';
  import { citationLabel } from '$lib/domain/cost/published.ts';
  import type { Environments } from '$lib/domain/crowd/environments.ts';
  import { formatRatio, formatTime } from '$lib/domain/text/units.ts';
  import Cite from '../Cite.svelte';
  import { environmentsFinding } from './finding.ts';

  const { environments }: { environments: Environments } = $props();

  const LABELS = {
    plain: 'Plain',
    container: 'In a container',
    strace: 'Under strace',
    gvisor: 'In gVisor'
  };
  const MOST_SQUARES = 200;

  const { cpu, measured, cited } = $derived(environments);
  const [plain, ...others] = $derived(measured);
  const rows = $derived(
    measured
      .map(({ kind, under, ns }) => ({
        label: [LABELS[kind], under.match(/(\w+) platform/)?.[1]].filter(Boolean).join(' on '),
        ratio: ns / (plain?.ns ?? ns)
      }))
      .sort((a, b) => a.ratio - b.ratio)
  );

  const TIMED = { ns: '', statNs: ': stat', pageFaultNs: ': a page fault' };
  const time = (ns?: number | null) => (ns ? formatTime(ns) : '–');
  const table = $derived({
    columns: ['Where', 'CPU', 'Plain', 'There'],
    rows: [
      ...others.flatMap((each) =>
        (Object.keys(TIMED) as (keyof typeof TIMED)[]).map((key) => [
          LABELS[each.kind] + TIMED[key],
          cpu,
          time(plain?.[key]),
          time(each[key])
        ])
      ),
      ...cited.flatMap((source) =>
        source.overheads.map((each) => [
          each.label,
          `${each.cpu}, cited: ${citationLabel(source)}`,
          time(each.plain_ns),
          time(each.ns)
        ])
      )
    ]
  });
</script>

{#if table.rows.length > 0}
  <Figure name="where-it-runs" title={environmentsFinding(environments)} {table}>
    <dl>
      {#each rows as { label, ratio } (label)}
        <dt>{label}</dt>
        <dd class="ratio">{formatRatio(ratio)}</dd>
        <dd class="squares" data-tone="series-2" aria-hidden="true">
          {#each range(Math.min(ratio, MOST_SQUARES)) as square (square)}
            <i style:--part={ratio - square < 1 ? (ratio - square).toFixed(2) : null}></i>
          {/each}
        </dd>
      {/each}
    </dl>
    {#snippet caption()}
      {#if plain}Each square is the time of one plain null call, on a machine that was timed in all
        these ways, whichever one you have chosen. Today’s gVisor has a faster mode than ptrace.{/if}
    {/snippet}
    {#snippet sources()}
      {#if plain}
        <p>
          Measured on one core of the {cpu}, which a tracer or sandbox shares, under:
          {#each measured as { id, under }, index (id)}
            {index > 0 ? '; ' : ''}<a href={resultLink(id)}>{under}</a>
          {/each}. Docker filters calls in the same way, with a profile of its own. A container’s
          overlay file system and network are not timed here. Repeat it with
          <code>make -C native-bench environments</code>.
        </p>
      {/if}
      {#each cited as source, index (index)}
        <p><Cite {source} />. {source.caveats.join(' ')}</p>
      {/each}
    {/snippet}
  </Figure>
{/if}

<style>
  dl {
    --side: clamp(0.55rem, 1.3vw, 0.72rem);
    display: grid;
    grid-template-columns: auto auto 1fr;
    align-items: center;
    gap: 0.6rem 0.75rem;
    margin: 0;
  }
  dd {
    margin: 0;
  }
  .ratio {
    font-weight: 650;
    text-align: right;
  }
  .squares {
    display: flex;
    flex-wrap: wrap;
    gap: 2px;
  }
  i {
    width: calc(var(--side) * var(--part, 1));
    height: var(--side);
    border-radius: 2px;
    background: var(--tone);
  }
  i:first-child {
    background: var(--muted);
  }
</style>
