<!-- A duration as people type it, and how it was understood. -->
<script lang="ts">
  import { formatTime } from '$lib/domain/text/units.ts';
  import { typedSeconds } from '$lib/domain/program/typed.ts';

  let { label, text = $bindable() }: { label: string; text: string } = $props();

  const seconds = $derived(typedSeconds(text));
  const mistyped = $derived(!!text.trim() && seconds === null);
  const understood = $derived(seconds ? formatTime(seconds * 1e9) : '');
</script>

<label>
  <code>{label}</code>
  <input type="text" size="8" autocomplete="off" aria-invalid={mistyped} bind:value={text} />
  <span class="muted">
    {#if mistyped}Type a time, like 1.5 s.
    {:else if understood.replace(/\s/, ' ') !== text}{understood}{/if}
  </span>
</label>

<style>
  code {
    display: inline-block;
    min-width: 3.2em;
    text-align: center;
  }
  input {
    margin-inline: 0.3rem;
  }
</style>
