<!-- What stands before a bar: above it on a phone, and to its left where there is room. -->
<script lang="ts">
  import type { Snippet } from 'svelte';

  interface Props {
    label: string;
    note: string;
    cost: string;
    children?: Snippet;
  }
  const { label, note, cost, children }: Props = $props();
</script>

<span class="heading">
  <span><b>{label}</b> <small class="muted">{note}</small></span>
  <span class="cost">{cost}</span>
  {@render children?.()}
</span>

<style>
  .heading {
    display: flex;
    flex-wrap: wrap;
    align-items: baseline;
    gap: 0 0.6rem;
    overflow-wrap: anywhere;
  }
  :global(button:hover) b {
    text-decoration: underline;
  }
  @container (width >= 44rem) {
    .heading {
      display: grid;
      grid-template-columns: minmax(0, 1fr) auto;
      padding-right: 0.75rem;
      line-height: 1.15;
    }
    .cost {
      grid-area: 1 / 2 / 3;
      align-self: center;
    }
  }
</style>
