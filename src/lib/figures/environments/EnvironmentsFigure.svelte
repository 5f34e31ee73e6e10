<script lang="ts">
  import { logAxis } from '$lib/charts/axes.ts';
  import Figure from '$lib/charts/Figure.svelte';
  import Strip from '$lib/charts/Strip.svelte';
  import type { Dot, StripRow } from '$lib/charts/types.ts';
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

  const { cpu, measured, cited } = $derived(environments);

  function row(label: string, note: string, plain: number, ns: number, shape: Dot['shape']) {
    const ratio = ns / plain;
    return {
      label,
      note,
      ratio,
      text: `${formatTime(plain)} → ${formatTime(ns)}`,
      emphasis: label === LABELS.container,
      tone: 'crossing',
      range: [1, Math.max(1, ratio)],
      dots: [{ value: ratio, shape, tone: 'crossing' }]
    } satisfies StripRow & { ratio: number };
  }

  const rows = $derived(
    [
      ...measured.slice(1).map(({ kind, under, ns }) => {
        const label = [LABELS[kind], under.match(/(\w+) platform/)?.[1]].filter(Boolean);
        return row(label.join(' on '), cpu, measured[0]?.ns ?? ns, ns, 'round');
      }),
      ...cited.flatMap((source) =>
        source.overheads.map(({ label, plain_ns, ns }) =>
          row(label, citationLabel(source), plain_ns, ns, 'diamond')
        )
      )
    ].sort((a, b) => Number(b.emphasis) - Number(a.emphasis) || a.ratio - b.ratio)
  );
  const most = $derived(1.3 * Math.max(2, ...rows.map(({ ratio }) => ratio)));

  const time = (ns: number | null) => (ns === null ? '–' : formatTime(ns));
  const table = $derived({
    columns: ['Where', 'CPU', 'Plain', 'There'],
    rows: [
      ...measured.slice(1).flatMap((each) =>
        (
          [
            ['ns', ''],
            ['statNs', ': stat'],
            ['pageFaultNs', ': a page fault']
          ] as const
        ).map(([key, what]) => [
          LABELS[each.kind] + what,
          cpu,
          time(measured[0]?.[key] ?? null),
          time(each[key])
        ])
      ),
      ...cited
        .flatMap(({ overheads }) => overheads)
        .map((each) => [each.label, each.cpu, time(each.plain_ns), time(each.ns)])
    ]
  });
</script>

{#if rows.length > 0}
  <Figure name="where-it-runs" title={environmentsFinding(environments)} {table}>
    <Strip x={logAxis(1, most, { format: formatRatio })} {rows} textWidth="9rem" />
    {#snippet caption()}
      A null call, or a page fault, against a plain run made beside it; diamonds are others’
      measurements, and today’s gVisor has a faster mode than ptrace.
    {/snippet}
    {#snippet sources()}
      {#if measured.length > 0}
        <p>
          Measured on one core of {cpu}, which a tracer or sandbox shares, under:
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
