<script lang="ts">
  import type { Facts } from '$lib/domain/crowd/facts.ts';

  const { facts }: { facts: Facts } = $props();
</script>

<dl>
  {#each Object.entries(facts).filter(([, text]) => text !== null) as [label, text] (label)}
    <div>
      <dt>{label}</dt>
      <dd>{text}</dd>
    </div>
  {/each}
</dl>

<style>
  dl {
    margin: 0;
    font-size: var(--text-s);
    columns: 22rem;
    column-gap: 2.5rem;
  }
  div {
    display: grid;
    grid-template-columns: 9rem minmax(0, 1fr);
    padding-block: 0.35rem;
    border-bottom: 1px solid var(--rule);
    column-gap: 0.5rem;
    break-inside: avoid;
    overflow-wrap: anywhere;
  }
  dt {
    color: var(--muted);
  }
  dd {
    margin: 0;
  }
</style>
