<script lang="ts">
  import { cpuStepLink } from '../cpu-steps.ts';
  import type { Switch } from './lanes.ts';
  import { about } from './words.ts';

  const { name, label, ids, ns, isOn, onflip }: Switch & { onflip: () => void } = $props();
  const why = $derived(ids.length === 1 ? cpuStepLink(ids[0] as string) : null);
</script>

<span>
  <button type="button" role="switch" aria-checked={isOn} title={name} onclick={onflip}>
    <i></i>
    <b>{label}</b>
    {about(ns)}
  </button>
  {#if why}<a class="screen-only" href={why} aria-label="Why? {name}">why?</a>{/if}
</span>

<style>
  span,
  button {
    display: flex;
    align-items: center;
    gap: 0.25rem;
    color: var(--muted);
    font-size: var(--text-xs);
  }
  button {
    min-height: 1.75rem;
    padding: 0;
    border: 0;
    background: none;
  }
  a {
    padding-block: 0.3rem;
    color: inherit;
  }
  i {
    width: 1.5rem;
    padding: 2px;
    border-radius: 1rem;
    background: var(--neutral);
  }
  i::after {
    content: '';
    display: block;
    width: 0.75rem;
    height: 0.75rem;
    border-radius: 50%;
    background: var(--surface);
    transition: margin 0.15s;
  }
  [aria-checked='true'] i {
    background: var(--mitigation);
  }
  [aria-checked='true'] i::after {
    margin-left: 0.5rem;
  }
  [aria-checked='true'] b {
    color: var(--mitigation-text);
  }
</style>
