<!-- A few large numbers that follow a control. -->
<script lang="ts">
  import type { Tone } from './types.ts';

  const { items }: { items: { value: string; label: string; tone?: Tone }[] } = $props();
</script>

<dl style:--count={items.length}>
  {#each items as { value, label, tone = 'ink' }, index (index)}
    <div data-tone={tone}>
      <dt>{label}</dt>
      <dd>{value}</dd>
    </div>
  {/each}
</dl>

<style>
  dl {
    display: grid;
    grid-template-columns: repeat(var(--count), minmax(0, 1fr));
    gap: 0.75rem;
    margin: 0.75rem 0 0;
  }
  div {
    display: flex;
    flex-direction: column-reverse;
    justify-content: flex-end;
  }
  dt {
    color: var(--muted);
    font-size: var(--text-xs);
    line-height: 1.2;
  }
  dd {
    margin: 0;
    color: var(--tone-text);
    font-size: clamp(1.125rem, 0.85rem + 1.3vw, 1.625rem);
    font-weight: 650;
    white-space: nowrap;
  }
</style>
