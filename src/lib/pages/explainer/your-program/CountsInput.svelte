<!-- Takes a profile or a count by paste, drop or file dialog. The reader is fetched on first use. -->
<script lang="ts">
  import { claimDrops } from '$lib/ui/drop-claims.ts';
  import type { ProgramReading } from '$lib/domain/program/reader.ts';

  const { onread }: { onread: (reading: ProgramReading | null) => void } = $props();

  /** A long log would stall the text box. Its table is at the end. */
  const SHOWN_LENGTH = 100_000;

  let text = $state('');
  let box: HTMLTextAreaElement;
  let picker: HTMLInputElement;
  let latest = 0;

  type Reader = typeof import('$lib/domain/program/reader.ts');

  async function read(source: (reader: Reader) => string | Promise<string>): Promise<void> {
    const turn = ++latest;
    try {
      const reader = await import('$lib/domain/program/reader.ts');
      const whole = await source(reader);
      if (turn !== latest) return;
      if (whole !== text) text = whole.slice(-SHOWN_LENGTH);
      onread(whole.trim() ? reader.readProgram(whole) : null);
    } catch {
      onread({
        problem: 'That could not be read. Check the file and your connection, then try again.'
      });
    }
  }

  claimDrops(async (file) => {
    const { fileText, holdsProgram } = await import('$lib/domain/program/reader.ts');
    const dropped = await fileText(file);
    if (!holdsProgram(dropped)) return false;
    await read(() => dropped);
    box.closest('figure')?.scrollIntoView();
    return true;
  });
</script>

<textarea
  class="screen-only"
  aria-label="A profile, or the output of strace, perf or bpftrace"
  placeholder="Drop or paste profile.json here, or the output of strace -c, perf trace -s or bpftrace"
  rows="3"
  spellcheck="false"
  bind:this={box}
  bind:value={text}
  oninput={() => read(() => text)}></textarea>
<div class="controls screen-only">
  <button type="button" class="button" onclick={() => read(({ EXAMPLE }) => EXAMPLE)}>
    Try an example
  </button>
  <button type="button" class="button" onclick={() => picker.click()}>Open a file</button>
  <input
    hidden
    type="file"
    bind:this={picker}
    onchange={() => {
      const file = picker.files?.[0];
      if (file) void read((reader) => reader.fileText(file));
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
