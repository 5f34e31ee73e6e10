<!-- A program's calls priced on one machine, and what a move to a second would change. -->
<script lang="ts">
  import Bars from '$lib/charts/Bars.svelte';
  import Figure from '$lib/charts/Figure.svelte';
  import {
    changeWords,
    coverageWords,
    signedTime,
    workloadChange
  } from '$lib/domain/crowd/upgrade/workload.ts';
  import { isProfile, programFrom } from '$lib/domain/program/program.ts';
  import { typedCpuTime } from '$lib/domain/program/typed.ts';
  import type { Run } from '$lib/domain/result/schema.ts';
  import { control } from '$lib/ui/address.svelte.ts';
  import { several, words } from '$lib/ui/codec.ts';
  import Command from '$lib/ui/Command.svelte';
  import BasisTag from '../BasisTag.svelte';
  import { cpuOf } from '../cpu-of.ts';
  import { costsOf, moveOf } from './costs.ts';
  import CountsInput from './CountsInput.svelte';
  import { given } from './given.svelte.ts';
  import TimeField from './TimeField.svelte';

  interface Props {
    run: Run;
    /** The machines that the program could move to. */
    others: Run[];
    nameOf?: (run: Run) => string;
    /** The name of the one that is compared until the reader chooses. */
    usual?: string;
  }
  const { run, others, nameOf = cpuOf, usual = '' }: Props = $props();

  const shared = control('your-calls.program', words());
  const advice = control('your-calls.advice', several(8));
  const notes = control('your-calls.note', several(40));
  const user = control('your-calls.user', words());
  const system = control('your-calls.system', words());
  // svelte-ignore state_referenced_locally (a page's usual choice never changes)
  const moved = control('your-calls.on', words(usual));

  const program = $derived(programFrom(shared.value));
  const profiled = $derived(!!program && isProfile(program));
  const cpuNs = $derived(typedCpuTime(user.value, system.value)?.cpuNs);
  const costs = $derived(program && costsOf(program, cpuNs, run.result));

  const from = $derived(nameOf(run));
  const offered = $derived(others.filter((other) => nameOf(other) !== from));
  const named = (name: string) => offered.find((other) => nameOf(other) === name);
  const second = $derived(named(moved.value) ?? named(usual));
  const to = $derived(second ? nameOf(second) : '');
  const change = $derived(
    program?.calls.length && second
      ? workloadChange({ ...program, cpuNs }, { before: [run.result], after: [second.result] })
      : null
  );
  const drawn = $derived(change ? moveOf(change, from, to) : costs);
  const title = $derived.by(() => {
    if (change) return `From ${from} to ${to}, your program’s ${changeWords(change)}`;
    if (costs) return profiled ? costs.title : `On ${from}, ${costs.title}`;
    return second ? `What would ${to} do to your program?` : 'Price your own program’s calls';
  });
</script>

<Figure name="your-calls" {title} table={drawn?.table}>
  <div class="parts">
    <Command text="./syscost profile -o profile.json -- COMMAND" />
    <CountsInput />
    {#if given().problem}<p class="notice bad" role="alert">{given().problem}</p>{/if}
    <span class="visually-hidden" aria-live="polite">{costs && title}</span>

    {#if costs && drawn}
      {#each change ? [] : advice.value as sentences (sentences)}
        {const [finding, ...rest] = $derived(sentences.split('\n'))}
        <p class="notice"><b>{finding}</b> {rest.join(' ')}</p>
      {/each}
      {#if offered.length > (usual ? 1 : 0)}
        <label>
          Move it from {from} to
          <select bind:value={() => to, (name) => (moved.value = name)}>
            {#if !usual}<option value="">no other machine</option>{/if}
            {#each new Set(offered.map((other) => nameOf(other))) as name (name)}<option>
                {name}
              </option>{/each}
          </select>
        </label>
      {/if}
      <Bars rows={drawn.rows} />
      {#if change || !profiled}<p>
          {#if change}
            In all, that is <b>{signedTime(change.changeNs)}</b>, if its own code runs at the same
            speed.
          {/if}
          {coverageWords((change ?? costs).coverage)}
          {#if !profiled}A count does not say where reads and writes go, so that is a guess. A
            profile does.{/if}
        </p>{/if}
      {#if !profiled}
        <div class="controls">
          <span>Its times with no tracer, from <code>time COMMAND</code>:</span>
          <TimeField label="user" bind:text={user.value} />
          <TimeField label="sys" bind:text={system.value} />
        </div>
      {/if}
      {#if costs.outlasts || notes.value.length > 0}
        <p class="small muted">
          {#if costs.outlasts}
            The prices come to more than that CPU time. Are both of the same work, on a similar CPU?
          {/if}
          {notes.value.join(' ')}
        </p>
      {/if}
    {/if}
  </div>

  {#snippet caption()}
    {#if !costs}
      What you give stays in your browser.
    {:else if change}
      <BasisTag basis="estimated" /> Grey is the time that both machines take, and {to}
      <b data-tone="kernel">adds</b> the coloured part or saves the outlined part; this figure’s link
      holds what it shows.
    {:else}
      Time in <b data-tone="kernel">system calls</b>{#if cpuNs}, against
        <b data-tone="code">the rest</b>{/if},
      {profiled
        ? 'at the prices timed where the profile was made'
        : `estimated from the nearest operations that ${from} measured`}; this figure’s link holds
      what it shows.
    {/if}
  {/snippet}
</Figure>

<style>
  .parts {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 0.8rem;
    overflow-wrap: anywhere;
  }
  .parts p,
  .parts :global(.command) {
    margin: 0;
  }
</style>
