<script lang="ts">
  import Bars from '$lib/charts/Bars.svelte';
  import Figure from '$lib/charts/Figure.svelte';
  import { isProfile, programFrom } from '$lib/domain/program/program.ts';
  import { typedCpuTime } from '$lib/domain/program/typed.ts';
  import { formatTime } from '$lib/domain/text/units.ts';
  import type { View } from '$lib/figures/chosen/view.ts';
  import { control } from '$lib/ui/address.svelte.ts';
  import { several, words } from '$lib/ui/codec.ts';
  import Command from '$lib/ui/Command.svelte';
  import { costsOf } from './costs.ts';
  import CountsInput from './CountsInput.svelte';
  import { given } from './given.svelte.ts';
  import TimeField from './TimeField.svelte';

  const { view }: { view: View } = $props();

  const shared = control('your-calls.program', words());
  const advice = control('your-calls.advice', several(8));
  const notes = control('your-calls.note', several(40));
  const user = control('your-calls.user', words());
  const system = control('your-calls.system', words());

  const program = $derived(programFrom(shared.value));
  const profiled = $derived(!!program && isProfile(program));
  const cpuNs = $derived(typedCpuTime(user.value, system.value)?.cpuNs);
  const costs = $derived(program && costsOf(program, cpuNs, view.callNs));
</script>

<Figure
  name="your-calls"
  title={costs?.title ?? 'Price your own program’s calls'}
  table={costs?.table}
>
  <div class="parts">
    <Command text="syscost profile -o profile.json -- COMMAND" />
    <CountsInput />
    {#if given.problem}<p class="notice bad" role="alert">{given.problem}</p>{/if}
    <span class="visually-hidden" aria-live="polite">{costs?.title}</span>

    {#if costs}
      {#each advice.value as sentences (sentences)}
        {const [finding, ...rest] = $derived(sentences.split('\n'))}
        <p class="notice"><b>{finding}</b> {rest.join(' ')}</p>
      {/each}
      <Bars rows={costs.rows} />
      {#if !profiled}
        <p class="notice">
          <b>This is a floor.</b> A count does not say what each call did, and a real read or write
          costs several null calls or more. <code>syscost profile</code> gives real prices, and what to
          change.
        </p>
        <div class="controls">
          <span>Its times with no tracer, from <code>time COMMAND</code>:</span>
          <TimeField label="user" bind:text={user.value} />
          <TimeField label="sys" bind:text={system.value} />
        </div>
      {/if}
      {#if costs.outlasts || notes.value.length > 0}
        <p class="small muted">
          {#if costs.outlasts}
            The prices come to more than that CPU time. Are both of the same work, on a like CPU?
          {/if}
          {notes.value.join(' ')}
        </p>
      {/if}
    {/if}
  </div>

  {#snippet caption()}
    {#if !costs}
      What you give stays in your browser.
    {:else}
      Time in <b data-tone="kernel">system calls</b>{#if cpuNs}, against
        <b data-tone="code">the rest</b>{/if},
      {profiled
        ? 'at the prices timed where the profile was made'
        : `each priced as a null call of ${formatTime(view.callNs)}`}; this figure’s link holds what
      it shows.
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
