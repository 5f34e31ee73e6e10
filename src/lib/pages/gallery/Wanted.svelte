<script lang="ts">
  import { listed } from '$lib/domain/text/words.ts';
  import { link } from '$lib/ui/links.ts';
  import type { mostWanted } from './findings.ts';

  const { cpus, pairs, bareMetal }: ReturnType<typeof mostWanted> = $props();
</script>

{#if cpus.length > 0 || pairs.length > 0}
  <section class="screen-only small" aria-labelledby="wanted">
    <h2 id="wanted">Most wanted</h2>
    {#if cpus.length > 0}
      <div>
        <p>
          <b>A first run</b> of {listed(cpus)}.
          {#if bareMetal}And of any CPU on bare metal: we have none yet.{/if}
        </p>
        <a class="button primary" href={link('/submit/')}>Measure your machine</a>
      </div>
    {/if}
    {#if pairs.length > 0}
      <div>
        <p>
          <b>A pair</b> for {listed(pairs)}: one machine, booted with mitigations on and then off.
          That measures what they cost in all.
        </p>
        <a class="button" href={link('/reboot/')}>Measure a pair</a>
      </div>
    {/if}
  </section>
{/if}

<style>
  section {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(18rem, 100%), 1fr));
    gap: 1.25rem 2.5rem;
  }
  h2 {
    grid-column: 1 / -1;
    margin-block: 0.5em -0.5rem;
  }
  div {
    display: grid;
    place-content: space-between start;
    justify-items: start;
  }
</style>
