<!-- A choice of one among a few, as radio buttons. -->
<script lang="ts" generics="Value extends string | number">
  interface Props {
    label: string;
    options: readonly { value: Value; label: string }[];
    value: Value;
    onchange?: (value: Value) => void;
  }
  let { label, options, value = $bindable(), onchange }: Props = $props();
  const name = $props.id();
</script>

<div role="radiogroup" aria-label={label}>
  {#each options as option (option.value)}
    <label class={['option', { chosen: option.value === value }]}>
      <input
        type="radio"
        {name}
        checked={option.value === value}
        onchange={() => (onchange ? onchange(option.value) : (value = option.value))}
      />
      {option.label}
    </label>
  {/each}
</div>

<style>
  div {
    display: inline-flex;
    flex-wrap: wrap;
    padding: 2px;
    border-radius: var(--radius);
    background: var(--sunken);
    font: 600 var(--text-s) / 1.2 var(--sans);
  }
  label {
    padding: 0.5rem 0.7rem;
    border-radius: calc(var(--radius) - 2px);
    color: var(--muted);
  }
  .chosen {
    background: var(--surface);
    box-shadow: 0 0 0 1px var(--neutral);
    color: var(--ink);
  }
</style>
