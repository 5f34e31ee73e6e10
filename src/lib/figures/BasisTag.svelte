<script lang="ts">
  import { BASES, type Basis } from '$lib/domain/cost/basis.ts';

  const { basis }: { basis: Basis } = $props();
</script>

<span title={BASES[basis]} class={{ own: basis === 'measured' || basis === 'derived' }}>
  {basis}
</span>

<style>
  span {
    padding: 0 0.4em 0.05em;
    border: 1px dashed var(--neutral);
    border-radius: 0.3em;
    color: var(--muted);
    font: 600 0.75rem/1.3 var(--sans);
    white-space: nowrap;
  }
  .own {
    border-style: solid;
  }
</style>
