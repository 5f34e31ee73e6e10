<!-- A positive number that lives in the address. What is being typed is left as it is. -->
<script lang="ts">
  import { positiveNumber } from './browse/state.ts';

  interface Props {
    id: string;
    value: number | null;
    onchange: (value: number | null) => void;
  }
  const { id, value, onchange }: Props = $props();

  let typed = $state('');
  // "50,000" and "50 000" are fifty thousand; "92,5" is a decimal.
  const read = (text: string) =>
    positiveNumber(text.replace(/[\s_]|,(?=\d{3}\b)|ns$|cycles$/gi, '').replace(',', '.'));
  const isCurrent = $derived(read(typed) === value);
</script>

<input
  {id}
  type="text"
  inputmode="decimal"
  autocomplete="off"
  aria-invalid={isCurrent && value === null && typed.trim() !== ''}
  value={isCurrent ? typed : (value ?? '')}
  oninput={({ currentTarget }) => {
    typed = currentTarget.value;
    onchange(read(typed));
  }}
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
