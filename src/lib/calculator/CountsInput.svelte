<!-- Takes a count by paste, drop or file dialog. The reader is fetched on first use. -->
<script lang="ts">
  import type { CountsReading } from '$lib/counts/read.ts';

  const { onread }: { onread: (reading: CountsReading | null) => void } = $props();

  /** A long log would stall the text box. Its table is at the end. */
  const SHOWN_LENGTH = 100_000;

  let text = $state('');
  let picker: HTMLInputElement;
  let latest = 0;

  type Reader = typeof import('./reader.ts');

  async function read(source: (reader: Reader) => string | Promise<string>): Promise<void> {
    const turn = ++latest;
    try {
      const reader = await import('./reader.ts');
      const whole = await source(reader);
      if (turn !== latest) return;
      if (whole !== text) text = whole.slice(-SHOWN_LENGTH);
      onread(whole.trim() ? reader.readCounts(whole) : null);
    } catch {
      const message = 'That could not be read. Check the file and your connection, then try again.';
      onread({ ok: false, problems: [{ field: 'text', message }] });
    }
  }

  function readFile(file: File | undefined): void {
    if (file) void read((reader) => reader.fileText(file));
  }
</script>

<textarea
  aria-label="Output of strace, perf or bpftrace"
  placeholder="Paste the output of strace -c, perf trace -s, perf stat, bpftrace or syscount"
  rows="5"
  spellcheck="false"
  bind:value={text}
  oninput={() => read(() => text)}
  ondrop={(event) => {
    const [file] = event.dataTransfer?.files ?? [];
    if (!file) return;
    event.preventDefault();
    // The page around this box takes dropped files for results.
    event.stopPropagation();
    readFile(file);
  }}></textarea>
<div class="controls screen-only">
  <button type="button" class="button" onclick={() => read(({ EXAMPLE }) => EXAMPLE)}>
    Try an example
  </button>
  <button type="button" class="button" onclick={() => picker.click()}>Open a count</button>
  <input
    hidden
    type="file"
    bind:this={picker}
    onchange={() => {
      readFile(picker.files?.[0]);
      picker.value = '';
    }}
  />
</div>

<style>
  textarea {
    display: block;
    width: 100%;
    margin-bottom: 0.6rem;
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
