<script lang="ts">
  interface Props {
    text: string | (() => string);
    label?: string;
    /** What is copied, for those who cannot see what the button stands beside. */
    what?: string;
  }
  const { text, label = 'Copy', what = '' }: Props = $props();
  let outcome = $state('');

  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(typeof text === 'string' ? text : text());
      outcome = 'Copied';
    } catch {
      outcome = 'The browser refused';
    }
    setTimeout(() => (outcome = ''), 2000);
  }
</script>

<button type="button" class="button" onclick={copy} aria-live="polite">
  {outcome || label}{#if what}<span class="visually-hidden">: {what}</span>{/if}
</button>
