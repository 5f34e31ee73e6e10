<script lang="ts">
  import { listed } from '$lib/domain/text/lists.ts';
  import { particularCpus } from '$lib/figures/call-path/words.ts';
  import { LIMITS } from '$lib/domain/trace/limits.ts';
</script>

<ul>
  {#each LIMITS as limit (limit.name)}
    {const cpus = $derived(listed(particularCpus(limit)))}
    <li><b>{limit.name}{cpus && `, on ${cpus}`}.</b> {limit.says}</li>
  {/each}
</ul>
