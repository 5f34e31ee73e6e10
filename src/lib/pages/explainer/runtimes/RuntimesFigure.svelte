<script lang="ts">
  import Bars from '$lib/charts/Bars.svelte';
  import Figure from '$lib/charts/Figure.svelte';
  import { formatTime } from '$lib/domain/text/units.ts';
  import { control } from '$lib/ui/address.svelte.ts';
  import { optionOf } from '$lib/ui/codec.ts';
  import Segmented from '$lib/ui/Segmented.svelte';
  import { runWith } from '$lib/figures/chosen/run-with.svelte.ts';
  import type { View } from '$lib/figures/chosen/view.ts';
  import { cpuOf } from '$lib/figures/cpu-of.ts';
  import RunSource from '$lib/figures/RunSource.svelte';
  import {
    callsText,
    gapOf,
    LANGUAGES,
    printingTitle,
    snippetOf,
    WAYS,
    type Way
  } from './printing.ts';

  const { view }: { view: View } = $props();

  const SOURCES = import.meta.glob<string>('./*', {
    base: '/native-bench/runtimes',
    query: '?raw',
    import: 'default',
    eager: true
  });
  const options = LANGUAGES.map(({ id, name }) => ({ value: id, label: name }));
  const picked = control('printing.language', optionOf(options, 'go'));
  const drawn = runWith(
    () => view.run,
    'runtimes',
    () => view.overview.cpus
  );

  const languages = $derived(
    LANGUAGES.map((language) => ({ ...language, timed: drawn.run.result.runtimes?.[language.id] }))
  );
  const shown = $derived(languages.find(({ id }) => id === picked.value) as (typeof languages)[0]);
  const skipped = $derived(drawn.run.result.skipped[`runtime_${shown.id}`]);
  const rows = $derived(
    languages.map(({ id, name, timed }) => {
      const label = timed?.flushed ? `${name}, flushing` : name;
      const row = { label, emphasis: id === picked.value };
      if (!timed) return { ...row, text: 'not timed', segments: [] };
      const [before, after] = gapOf(timed);
      const segments = [
        { value: Math.min(before.ns, after.ns), tone: 'code' as const },
        { value: before.ns - after.ns, tone: 'kernel' as const }
      ];
      return { ...row, segments, text: `${formatTime(before.ns)} → ${formatTime(after.ns)}` };
    })
  );
  const table = $derived({
    columns: ['Language', 'Way', 'A line', 'Spread', 'Write calls'],
    rows: languages.flatMap(({ name, timed }) =>
      Object.entries(WAYS).flatMap(([way, label]) => {
        const line = timed?.[way as Way];
        if (!timed || !line) return [];
        const how = timed.flushed && way === 'buffered' ? 'With a 64 KiB buffer' : label;
        const cost = [formatTime(line.ns), `±${formatTime(line.spread_ns)}`, callsText(line.calls)];
        return [[`${name} (${timed.version})`, how, ...cost]];
      })
    )
  });
</script>

<Figure name="printing" title={printingTitle(shown.name, shown.timed)} {table}>
  <Bars {rows} textWidth="8.75rem" />
  <div class="picker"><Segmented label="Language" {options} bind:value={picked.value} /></div>
  {#if shown.timed}
    <p><b data-tone="code">The fix:</b> {shown.fix}.</p>
    <div class="snippets">
      {#each gapOf(shown.timed) as { way, ns, calls } (way)}
        <div>
          <p><b>{WAYS[way]}:</b> {formatTime(ns)}, {callsText(calls)}</p>
          <pre><code>{snippetOf(SOURCES[`./${shown.file}`] ?? '', way)}</code></pre>
        </div>
      {/each}
    </div>
  {:else if skipped}
    <p>{shown.name} was skipped: {skipped}.</p>
  {/if}
  {#snippet caption()}
    A 40-byte line to a file on {cpuOf(drawn.run)}, <b data-tone="code">with the fix</b> and with
    <b data-tone="kernel">a call for every line</b>, which C and Python also make to a terminal.
  {/snippet}
  {#snippet sources()}
    <RunSource run={drawn.run} /> The snippets are cut from the programs that
    <code>./syscost run --runtimes</code> times, after start-up and warm-up.
  {/snippet}
</Figure>

<style>
  p {
    margin: 0 0 0.6rem;
  }
  .picker {
    margin: 1rem 0 0.75rem;
  }
  :global(.filling) .picker {
    margin-block: 0.6rem;
  }
  /* On a slide the code needs the room that the other languages' notes would take. */
  :global(#printing.filling li:not(.emphasis) small) {
    display: none;
  }
  .picker :global(label) {
    padding-inline: clamp(0.45rem, 2vw, 0.7rem);
  }
  .snippets {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(20rem, 100%), 1fr));
    gap: 1rem;
  }
  .snippets div {
    display: grid;
    grid-template-rows: auto 1fr;
  }
  pre {
    margin: 0;
    padding-inline: 0.75rem;
    tab-size: 4;
  }
</style>
