<!-- Takes a profile or a count by paste or file dialog. The page takes drops. -->
<script lang="ts">
  import { give, given } from './given.svelte.ts';

  let picker: HTMLInputElement;
</script>

<div class="controls screen-only">
  <textarea
    aria-label="A profile, or the output of strace, perf or bpftrace"
    placeholder="Drop or paste profile.json here, or the output of strace -c"
    rows="2"
    spellcheck="false"
    value={given().text}
    oninput={({ currentTarget: { value } }) => give(() => value)}></textarea>
  <button type="button" class="button" onclick={() => picker.click()}>Open a file</button>
  <button type="button" class="button" onclick={() => give(({ EXAMPLE }) => EXAMPLE)}>
    Try an example
  </button>
  <input
    hidden
    type="file"
    bind:this={picker}
    onchange={() => {
      const file = picker.files?.[0];
      if (file) void give((reader) => reader.fileText(file));
      picker.value = '';
    }}
  />
</div>

<style>
  textarea {
    flex: 1 1 20rem;
    font: var(--text-xs) / 1.4 var(--mono);
    resize: vertical;
  }
  textarea:not(:placeholder-shown) {
    white-space: pre;
  }
  /* iOS zooms the page when smaller text takes the focus. */
  @media (pointer: coarse) {
    textarea:focus {
      font-size: 1rem;
    }
  }
</style>
