<!-- User mode above, the kernel below and the boundary between, for a diagram to be drawn on. -->
<script lang="ts">
  import type { Snippet } from 'svelte';

  const { label, height, children }: { label: string; height: string; children: Snippet } =
    $props();
</script>

<div class="sides" style:height role="img" aria-label={label}>
  <div class="side" data-tone="code"><span>your process</span></div>
  <div class="side kernel" data-tone="kernel"><span>the kernel</span></div>
  {@render children()}
</div>

<style>
  .sides {
    position: relative;
    display: grid;
    grid-template-rows: 1fr 1fr;
    font-size: var(--text-xs);
  }
  .side {
    display: flex;
    padding: 0.3rem 0.6rem;
    border-radius: var(--radius) var(--radius) 0 0;
    background: color-mix(in srgb, var(--tone) 11%, var(--surface));
    color: var(--tone-text);
    font-weight: 650;
  }
  .kernel {
    align-items: flex-end;
    border-top: 2px dashed var(--crossing);
    border-radius: 0 0 var(--radius) var(--radius);
  }
</style>
