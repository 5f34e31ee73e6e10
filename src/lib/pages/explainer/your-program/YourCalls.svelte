<script lang="ts">
  import { formatTime } from '$lib/domain/text/units.ts';
  import Bars from '$lib/charts/Bars.svelte';
  import Figure from '$lib/charts/Figure.svelte';
  import Readouts from '$lib/charts/Readouts.svelte';
  import BasisTag from '$lib/figures/BasisTag.svelte';
  import RunSource from '$lib/figures/RunSource.svelte';
  import type { Run } from '$lib/domain/result/schema.ts';
  import { control } from '$lib/ui/address.svelte.ts';
  import { oneOf, words } from '$lib/ui/codec.ts';
  import Command from '$lib/ui/Command.svelte';
  import { drawnFrom } from '$lib/ui/link-context.ts';
  import Segmented from '$lib/ui/Segmented.svelte';
  import Slider from '$lib/ui/Slider.svelte';
  import CountsInput from './CountsInput.svelte';
  import { movesBytes } from '$lib/domain/program/kinds.ts';
  import {
    DESCRIPTORS,
    likelyDescriptor,
    MOST_BATCHED,
    pricedBy,
    priceProgram
  } from '$lib/domain/program/price.ts';
  import {
    isProfile,
    programFrom,
    programText,
    type Program
  } from '$lib/domain/program/program.ts';
  import { BATCHES } from '$lib/domain/cost/rate.ts';
  import type { ProgramReading } from '$lib/domain/program/reader.ts';
  import { remedyFor } from '$lib/domain/program/remedies.ts';
  import TimeField from './TimeField.svelte';
  import { typedCpuTime } from '$lib/domain/program/typed.ts';
  import { verdictOn } from '$lib/domain/program/verdict.ts';

  const { run }: { run: Run } = $props();

  const shared = control('your-calls.program', words());
  const user = control('your-calls.user', words());
  const system = control('your-calls.system', words());
  const batch = control(
    'your-calls.batch',
    oneOf(
      BATCHES.filter((n) => n <= MOST_BATCHED),
      MOST_BATCHED
    )
  );
  const chosen = control('your-calls.on', oneOf(['', ...DESCRIPTORS]));

  let problem = $state('');
  /** The notes on the last text, which hold for as long as its program is the one shown. */
  let last = $state.raw({ text: '', notes: [] as string[] });
  /** The busiest call of the text that filled in the times: they are no other program's. */
  let timesOf = '';

  const program = $derived(programFrom(shared.value));
  const profiled = $derived(!!program && isProfile(program));
  const on = $derived(chosen.value || likelyDescriptor(program?.calls ?? []));
  const time = $derived(typedCpuTime(user.value, system.value, profiled));
  const priced = $derived(program && priceProgram(program, run.result, on));
  const verdict = $derived(program && priced && verdictOn(program, priced, time, batch.value));
  const transfers = $derived(!!program?.calls.some(({ name }) => movesBytes(name)));
  const table = $derived(
    verdict && {
      columns: [
        program?.source === 'process' ? 'Process' : 'Call',
        'Count',
        'Errors',
        'Each',
        'All'
      ],
      rows: verdict.calls.map(({ name, count, errors, ns }) => [
        name,
        count,
        errors,
        formatTime(ns / count),
        formatTime(ns)
      ])
    }
  );
  drawnFrom(() => (profiled ? [] : pricedBy(program?.calls ?? [], on)));

  const busiest = ({ calls: [first] }: Program) => `${first?.name} ${first?.count}`;
  const inMs = (ns: number) => `${Number((ns / 1e6).toFixed(3))} ms`;

  function take(reading: ProgramReading | null): void {
    const read = reading && 'program' in reading ? reading : null;
    problem = reading && 'problem' in reading ? reading.problem : '';
    if (read?.time) {
      user.value = inMs(read.time.cpuNs - read.time.systemNs);
      system.value = inMs(read.time.systemNs);
      timesOf = busiest(read.program);
    } else if (profiled || (read && timesOf && timesOf !== busiest(read.program))) {
      user.value = system.value = timesOf = '';
    }
    last = { text: read ? programText(read.program) : '', notes: read?.notes ?? [] };
    shared.value = last.text;
  }
</script>

<Figure
  name="your-calls"
  title={verdict?.finding ?? 'Price your own program’s calls'}
  table={table ?? undefined}
>
  <Command text="syscost profile -o profile.json -- COMMAND" />
  <CountsInput onread={take} />

  <div aria-live="polite">
    {#if problem}<p class="notice bad">{problem}</p>{/if}
    {#if verdict}<span class="visually-hidden">{verdict.finding}</span>{/if}
  </div>

  {#if verdict}
    <div class="priced">
      {#if !profiled}
        <p>Run the same work with no tracer, as <code>time COMMAND</code>, and give its times.</p>
        <div class="controls">
          <TimeField label="user" bind:text={user.value} />
          <TimeField label="sys" bind:text={system.value} />
        </div>
      {/if}
      <Bars rows={verdict.rows} />
      {#if transfers}
        <div class="controls">
          <Slider
            label="Batch size"
            text={String(batch.value)}
            value={Math.log2(batch.value)}
            max={Math.log2(MOST_BATCHED)}
            oninput={(power) => (batch.value = 2 ** power)}
          />
          {#if !profiled}
            <Segmented
              label="Where its reads and writes go"
              options={DESCRIPTORS.map((value) => ({ value, label: `on ${value}s` }))}
              value={on}
              onchange={(value) => (chosen.value = value)}
            />
          {/if}
        </div>
      {/if}
      <Readouts
        items={[
          { value: verdict.crossing, label: 'crossing', tone: 'crossing' },
          { value: verdict.withWork, label: 'with the calls’ work', tone: 'kernel' },
          { value: verdict.saves, label: 'saved by batching', tone: 'code' }
        ]}
      />
      {#each verdict.causes.map(remedyFor) as { step, command } (step)}
        <div>
          <p class="notice">{step}</p>
          {#if command}<Command text={command} />{/if}
        </div>
      {/each}
      <p class="small muted">
        {#if verdict.overpriced}
          The prices come to more than that CPU time, and are scaled down to fit. Are the count and
          the time of the same work, and the chosen machine like yours?
        {/if}
        {#if priced?.unpriced.length}
          The chosen run did not time {priced.unpriced.join(' or ')}, so each counts as a null call,
          which is too little. A full run times them.
        {/if}
        {#if last.text === shared.value}{last.notes.join(' ')}{/if}
      </p>
    </div>
  {/if}

  {#snippet caption()}
    {#if profiled}
      <BasisTag basis="derived" /> From the profile’s own prices, timed where it was made.
    {:else}
      <RunSource {run} basis="derived" />
      A pasted count is priced by kind of call, taking reads and writes to be small.
    {/if}
    {#if verdict}
      The bars are <b data-tone="crossing">the crossing</b>, <b data-tone="kernel">kernel work</b>
      and <b data-tone="code">the rest</b>. This figure’s link holds the counts.
    {/if}
    The text stays in your browser.
  {/snippet}
</Figure>

<style>
  .priced {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 0.9rem;
    margin-top: 1.25rem;
    overflow-wrap: anywhere;
  }
  .priced p,
  .priced .controls,
  .priced :global(dl) {
    margin: 0;
  }
  .priced :global(.command) {
    margin-block: 0.5rem 0;
  }
</style>
