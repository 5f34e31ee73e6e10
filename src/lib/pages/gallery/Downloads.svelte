<script lang="ts">
  import { dataAddress } from '$lib/data/client.ts';
  import { FILES } from '$lib/data/files.ts';
  import { saveFile } from '$lib/ui/save-file.ts';
  import type { Entry } from '$lib/domain/crowd/listing/entries.ts';
  import { toCsv, toJson } from './export.ts';

  const { entries, probe }: { entries: Entry[]; probe: string } = $props();

  const FORMATS = [
    { name: 'CSV', file: 'syscall-costs.csv', type: 'text/csv', write: toCsv },
    { name: 'JSON', file: 'syscall-costs.json', type: 'application/json', write: toJson }
  ];
</script>

<p class="controls small screen-only">
  {#each FORMATS as { name, file, type, write } (name)}
    <button
      type="button"
      class="text-button"
      onclick={() => saveFile(file, type, write(entries, probe))}
    >
      This view as {name}
    </button>
  {/each}
  <!-- External, because the build adds data/ after it has checked the pages’ links. -->
  <a href={dataAddress(FILES.everything)} rel="external" download="syscall-results.zip">
    The whole data set
  </a>
</p>

<style>
  p {
    justify-content: center;
    margin-top: 1rem;
  }
</style>
