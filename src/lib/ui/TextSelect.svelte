<!-- A list whose choice is drawn as text, so that it stays in a figure that is printed or saved. -->
<script lang="ts" generics="Value extends string | number">
  interface Props {
    label: string;
    /** The choice, perhaps shorter than it is in the list. */
    text: string;
    options: { value: Value; label: string }[];
    value: Value;
    onchange: (value: Value) => void;
  }
  const { label, text, options, value, onchange }: Props = $props();
</script>

<span>
  <b aria-hidden="true">{text}</b>
  <svg class="screen-only" viewBox="0 0 10 6" aria-hidden="true"><path d="M1 1l4 4 4-4" /></svg>
  <select aria-label={label} bind:value={() => value, onchange}>
    {#each options as option (option.value)}
      <option value={option.value}>{option.label}</option>
    {/each}
  </select>
</span>

<style>
  span {
    position: relative;
    display: flex;
    align-items: center;
    justify-content: space-between;
    gap: 0.4rem;
    padding: 0.2rem 0.5rem;
    border: 1px solid var(--neutral);
    border-radius: var(--radius);
    font-size: var(--text-m);
    white-space: nowrap;
  }
  span:has(:focus-visible) {
    outline: 2px solid var(--link);
    outline-offset: 2px;
  }
  svg {
    width: 0.6rem;
    fill: none;
    stroke: currentColor;
    stroke-width: 1.5;
  }
  select {
    position: absolute;
    inset: 0;
    width: 100%;
    min-height: 0;
    opacity: 0;
    cursor: pointer;
  }
</style>
