<!-- A positive number that lives in the address. What is being typed is left as it is. -->
<script lang="ts">
  import { readNumber } from '../pages/gallery/overview/typed-cost.ts';

  interface Props {
    id: string;
    value: number | null;
    onchange: (value: number | null, text: string) => void;
    read?: (text: string) => number | null;
    /** Written after a number that names no unit of its own. */
    unit?: string;
  }
  const { id, value, onchange, read = readNumber, unit }: Props = $props();

  let typed = $state('');
  const isCurrent = $derived(read(typed) === value);
</script>

<input
  {id}
  type="text"
  inputmode={unit ? 'text' : 'decimal'}
  autocomplete="off"
  aria-invalid={isCurrent && value === null && typed.trim() !== ''}
  value={isCurrent ? typed : (value ?? '')}
  oninput={({ currentTarget }) => {
    typed = currentTarget.value;
    onchange(read(typed), typed);
  }}
/>
{#if !isCurrent || !/\p{L}/u.test(typed)}{unit}{/if}

<style>
  input {
    width: 6.5rem;
    text-align: right;
  }
  [aria-invalid='true'] {
    border-color: var(--bad);
  }
</style>
