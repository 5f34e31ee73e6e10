<!-- A small plot a machine, all on one scale of change, so that their slopes compare. -->
<script lang="ts">
  import { formatTime } from '$lib/domain/text/units.ts';
  import { linearAxis, logAxis } from '$lib/charts/axes.ts';
  import Figure from '$lib/charts/Figure.svelte';
  import Plot from '$lib/charts/Plot.svelte';
  import type { Axis, Tone } from '$lib/charts/types.ts';
  import BasisTag from '$lib/figures/BasisTag.svelte';
  import { tracesLink } from '$lib/figures/call-path/links.ts';
  import { change, costRange } from '$lib/domain/crowd/words.ts';
  import type { KernelAnswer, KernelLine } from './by-kernel.ts';

  const { answer }: { answer: KernelAnswer } = $props();
  const { title, measured, published } = $derived(answer);

  const lanes = $derived(
    [
      { name: 'Measured with syscost', lines: measured, tone: 'crossing' as Tone },
      { name: 'Published elsewhere', lines: published, tone: 'ink' as Tone }
    ].filter(({ lines }) => lines.length > 0)
  );
  const all = $derived([...measured, ...published]);

  const relative = ({ points }: KernelLine) =>
    points.map(({ ns }, x) => ({ x, y: ns / (points[0]?.ns ?? ns) }));
  const ratios = $derived(all.flatMap(relative).map(({ y }) => y));
  const y = $derived(
    logAxis(Math.min(...ratios) / 1.1, Math.max(...ratios) * 1.1, { format: () => '', ticks: [1] })
  );

  function kernelAxis({ points }: KernelLine): Axis {
    const last = points.length - 1;
    const axis = linearAxis(1, { format: (at) => points[at]?.kernel ?? '', ticks: [0, last] });
    return { ...axis, at: (index) => axis.at(index / last) };
  }

  function ends({ points }: KernelLine): string {
    const [min = 0, max = 0] = [points[0]?.ns, points.at(-1)?.ns];
    return costRange({ min, max }, 'ns', ' to ');
  }

  const table = $derived({
    columns: ['Machine', 'Kernel', 'Cost', 'Source'],
    rows: all.flatMap(({ name, points, cited }) =>
      points.map(({ kernel, ns }) => [name, kernel, formatTime(ns), cited?.label ?? 'measured'])
    )
  });
</script>

<Figure name="by-kernel" {title} {table}>
  {#each lanes as { name, lines, tone } (name)}
    <b>{name}</b>
    <ul class="plain">
      {#each lines as line, index (index)}
        <li>
          <span>
            {#if line.cited}
              <a href={line.cited.url} rel="external noreferrer" title={line.cited.label}>
                {line.name}
              </a>
            {:else}{line.name}{/if}
            <small>{line.note}</small>
          </span>
          <small>{ends(line)} <strong>{change(line.ratio)}</strong></small>
          <Plot
            x={kernelAxis(line)}
            {y}
            height="3.25rem"
            label="{line.name}: {ends(line)}"
            lines={[{ points: relative(line), tone, dots: true, stroke: 'thin' }]}
          />
        </li>
      {/each}
    </ul>
  {/each}

  {#snippet caption()}
    A dot a kernel series, oldest first; the grey line is the oldest’s cost.
    {#if measured.length > 0}<BasisTag basis="measured" /> One machine, with one setting.{/if}
    {#if published.length > 0}
      <BasisTag basis="published" /> Each name links to its source, of which the longest few series are
      drawn. Clocks and configuration often changed with the kernel, so a step is no proof of a regression.
    {/if}
    <a href={tracesLink('kernels')}>See what changed in the kernel’s own path</a>.
  {/snippet}
</Figure>

<style>
  b {
    display: block;
    font-weight: 650;
  }
  ul {
    --plot-left: 0.8rem;
    --plot-right: 0.8rem;
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(max(8.75rem, 20%), 1fr));
    gap: 0 1.25rem;
  }
  li {
    display: grid;
    grid-row: span 3;
    grid-template-rows: subgrid;
    padding-top: 0.5rem;
    line-height: 1.2;
    overflow-wrap: anywhere;
  }
  li :global(.area) {
    margin-top: 0.3rem;
  }
  a {
    color: inherit;
    text-decoration-color: var(--rule);
  }
  small {
    display: block;
    color: var(--muted);
    font-size: var(--text-xs);
  }
  strong {
    color: var(--ink);
  }
</style>
