<!-- A positive number that lives in the address. What is being typed is left as it is. -->
<script lang="ts">
  interface Props {
    id: string;
    value: number | null;
    onchange: (value: number | null) => void;
  }
  const { id, value, onchange }: Props = $props();

  /** "50,000" and "50 000" are fifty thousand; "92,5" and "0,063" are decimals. */
  function read(text: string): number | null {
    const number = Number(text.replace(/[\s_]|(?<!^\s*0),(?=\d{3}\b)/g, '').replace(',', '.'));
    return number > 0 && number < 1e15 ? number : null;
  }

  let typed = $state('');
  const isCurrent = $derived(read(typed) === value);
</script>

<input
  {id}
  type="text"
  inputmode="decimal"
  autocomplete="off"
  aria-invalid={isCurrent && value === null && typed.trim() !== ''}
  value={isCurrent ? typed : (value ?? '')}
  oninput={({ currentTarget }) => onchange(read((typed = currentTarget.value)))}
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
