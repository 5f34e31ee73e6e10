<!-- Takes files by drop or by the file dialog. What they hold is for the caller to read. -->
<script lang="ts">
  import type { Snippet } from 'svelte';

  interface Props {
    onfiles: (files: File[]) => void;
    label?: string;
    multiple?: boolean;
    /** The button alone. */
    compact?: boolean;
    children?: Snippet;
  }
  const {
    onfiles,
    label = 'Choose a file',
    multiple = true,
    compact = false,
    children
  }: Props = $props();
  let over = $state(false);

  function take(files: FileList | null | undefined): void {
    if (files?.length) onfiles([...files]);
  }
</script>

<label
  class={['screen-only', { over, compact }]}
  ondragover={(event) => {
    event.preventDefault();
    over = true;
  }}
  ondragleave={() => (over = false)}
  ondrop={(event) => {
    event.preventDefault();
    over = false;
    take(event.dataTransfer?.files);
  }}
>
  <input
    class="visually-hidden"
    type="file"
    {multiple}
    onchange={({ currentTarget }) => {
      take(currentTarget.files);
      // Otherwise choosing the same file again fires no event.
      currentTarget.value = '';
    }}
  />
  <span class="button">{label}</span>
  <span class="muted">
    {#if children}{@render children()}{:else}or drop it here{/if}
  </span>
</label>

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
</style>
