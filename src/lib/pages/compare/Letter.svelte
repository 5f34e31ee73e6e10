<!-- A compared run's letter, in the colour of its line. -->
<script lang="ts">
  import { seriesTone } from '$lib/charts/axes.ts';
  import { letter } from '$lib/domain/crowd/comparison.ts';

  const { index }: { index: number } = $props();
</script>

<b data-tone={seriesTone(index)}>{letter(index)}</b>

<style>
  b {
    display: inline-block;
    flex: none;
    width: 1.4rem;
    border-radius: 0.3rem;
    background: var(--tone);
    color: var(--surface);
    font: 700 var(--text-xs) / 1.4rem var(--sans);
    text-align: center;
    print-color-adjust: exact;
  }
</style>
