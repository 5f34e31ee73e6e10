<!-- A positive number that lives in the address. What is being typed is left as it is. -->
<script lang="ts">
  import { typedNumber } from '$lib/domain/program/typed.ts';

  interface Props {
    id: string;
    value: number | null;
    onchange: (value: number | null) => void;
  }
  const { id, value, onchange }: Props = $props();

  let typed = $state('');
  const isCurrent = $derived(typedNumber(typed) === value);
</script>

<input
  {id}
  type="text"
  inputmode="decimal"
  autocomplete="off"
  aria-invalid={isCurrent && value === null && typed.trim() !== ''}
  value={isCurrent ? typed : (value ?? '')}
  oninput={({ currentTarget }) => onchange(typedNumber((typed = currentTarget.value)))}
/>

<style>
  input {
    width: 6.5rem;
    text-align: right;
  }
  [aria-invalid='true'] {
    border-color: var(--bad);
  }
</style>
