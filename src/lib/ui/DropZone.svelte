<!-- A page's one drop target: files dropped anywhere on it, or chosen in the file dialog. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import { unclaimed } from './drop-claims.ts';

  interface Props {
    onfiles: (files: File[]) => void;
    label: string;
    /** Shows only the button. */
    compact?: boolean;
    /** Notices of what came of the files. They show at the foot of the window, wherever the reader is. */
    outcome?: Snippet;
    children?: Snippet;
  }
  const { onfiles, label, compact = false, outcome, children }: Props = $props();
  let over = $state(false);

  async function take(files: FileList | null | undefined): Promise<void> {
    const left = await unclaimed([...(files ?? [])]);
    if (left.length > 0) onfiles(left);
  }

  function ondrag(event: DragEvent): void {
    const isOurs = !event.defaultPrevented && !!event.dataTransfer?.types.includes('Files');
    over = isOurs && event.type === 'dragover';
    if (isOurs) event.preventDefault();
    if (isOurs && event.type === 'drop') take(event.dataTransfer?.files);
  }
</script>

<svelte:window ondragover={ondrag} ondrop={ondrag} ondragleave={() => (over = false)} />

<label class={['screen-only', { over, compact }]}>
  <input
    class="visually-hidden"
    type="file"
    multiple
    onchange={({ currentTarget }) => {
      take(currentTarget.files);
      // Otherwise choosing the same file again fires no event.
      currentTarget.value = '';
    }}
  />
  <span class="button">{label}</span>
  <span class="muted">{@render children?.()}</span>
</label>
<div class="toast screen-only" role="status">
  {#if over}
    <p class="notice">Drop it anywhere. It stays in your browser.</p>
  {:else}
    {@render outcome?.()}
  {/if}
</div>

<style>
  label {
    position: relative;
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    justify-content: center;
    gap: 0.5rem 0.8rem;
    padding: 1.25rem 1rem;
    border: 1.5px dashed var(--neutral);
    border-radius: var(--radius);
    font: var(--text-s) / 1.35 var(--sans);
    text-align: center;
    cursor: pointer;
  }
  .compact {
    padding: 0;
    border: 0;
  }
  .compact .muted {
    display: none;
  }
  .over {
    border-color: var(--link);
    background: var(--sunken);
  }
  input:focus-visible + .button {
    outline: 2px solid var(--link);
    outline-offset: 2px;
  }
  .toast {
    position: fixed;
    inset: auto 1rem 1rem;
    z-index: 20;
    max-width: var(--column);
    max-height: 45vh;
    margin-inline: auto;
    border-radius: var(--radius);
    overflow: hidden auto;
    overflow-wrap: anywhere;
  }
  .toast:has(:global(.notice)) {
    border: 1px solid var(--neutral);
    box-shadow: 0 4px 18px #0003;
  }
  .toast :global(.notice) {
    margin: 0;
    border-radius: 0;
  }
</style>
