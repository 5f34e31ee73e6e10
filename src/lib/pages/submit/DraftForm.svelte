<!-- One run's name and note, the file that they make, and the ways to send it that need no server. -->
<script lang="ts">
  import { REPOSITORY } from '$lib/data/site.ts';
  import { problemText } from '$lib/domain/result/problem.ts';
  import { resultText } from '$lib/domain/result/write.ts';
  import type { Draft } from './draft.svelte.ts';
  import ToGitHub from './ToGitHub.svelte';

  interface Props {
    draft: Draft;
    /** Whether this site stores results itself, which is then the main way. */
    writable: boolean;
  }
  const { draft, writable }: Props = $props();

  const run = $derived(draft.reading.ok ? draft.reading.run : null);
  const text = $derived(run && resultText(run.result));
  const label = $derived(draft.run.result.label);

  $effect(() => draft.save());
</script>

<fieldset>
  <legend>{draft.source}</legend>
  <div class="fields">
    <label>
      <span>Name <span class="muted">(optional)</span></span>
      <input type="text" maxlength="60" autocomplete="off" bind:value={draft.name} />
    </label>
    <label>
      <span>Note <span class="muted">(optional)</span></span>
      <input type="text" maxlength="280" autocomplete="off" bind:value={draft.note} />
    </label>
    {#if !draft.run.result.machine.environment.instance_type}
      <label>
        <span>Cloud instance type <span class="muted">(optional)</span></span>
        <input type="text" maxlength="48" placeholder="c4-standard-8" bind:value={draft.instance} />
      </label>
    {/if}
  </div>

  {#if label}
    <label class="tick">
      <input
        type="checkbox"
        bind:checked={() => draft.name === label, (ticked) => (draft.name = ticked ? label : '')}
      />
      Publish its label, “{label}”. Otherwise that stays here.
    </label>
  {/if}

  {#each draft.wordFlags as flag (flag)}<p class="notice bad" role="alert">{flag}</p>{/each}
  {#if !draft.reading.ok}
    <p class="notice bad" role="alert">{draft.reading.problems.map(problemText).join(' ')}</p>
  {/if}

  <details>
    <summary>Exactly what would be published</summary>
    <textarea readonly rows="14" aria-label="The file as it would be published" value={text}
    ></textarea>
  </details>

  <div class="controls">
    {#if REPOSITORY}
      <ToGitHub repository={REPOSITORY} run={draft.consented ? run : null} primary={!writable} />
    {/if}
    {#if text}
      <a
        class={['button', { primary: !writable && !REPOSITORY }]}
        href="data:application/json;charset=utf-8,{encodeURIComponent(text)}"
        download="{draft.run.id}.json"
      >
        Download the file
      </a>
    {/if}
  </div>

  {#if draft.failure}
    <p class="notice bad" role="alert">
      <strong>Not stored.</strong>
      {draft.failure} Nothing is lost: you can try again, or download the file.
    </p>
  {/if}
</fieldset>

<style>
  fieldset {
    min-width: 0;
    margin: 1rem 0;
    padding: 0.6rem 1rem 1rem;
    border: 1px solid var(--rule);
    border-radius: var(--radius);
    font-size: var(--text-s);
  }
  legend {
    padding-inline: 0.4rem;
    font-weight: 650;
    overflow-wrap: anywhere;
  }
  .fields {
    display: flex;
    flex-wrap: wrap;
    gap: 0.6rem 0.9rem;
  }
  .fields label {
    display: grid;
    flex: 1 1 10rem;
    gap: 0.2rem;
  }
  .fields label:nth-child(2) {
    flex: 2 1 16rem;
  }
  .tick {
    display: block;
    margin-top: 0.7rem;
    overflow-wrap: anywhere;
  }
  .fields input,
  textarea {
    width: 100%;
  }
  details {
    margin-block: 0.7rem;
  }
  summary {
    padding-block: 0.25rem;
  }
  textarea {
    font: var(--text-xs) / 1.5 var(--mono);
    resize: vertical;
  }
  .notice {
    margin-bottom: 0;
  }
</style>
