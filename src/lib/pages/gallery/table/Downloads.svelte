<script lang="ts">
  import { dataAddress } from '$lib/data/client.ts';
  import { FILES } from '$lib/data/files.ts';
  import { saveFile } from '$lib/ui/save-file.ts';
  import type { Entry } from '$lib/domain/crowd/listing/entries.ts';
  import { toCsv, toJson } from './export.ts';
  import { applyFilters } from '../browse/filters.ts';
  import { sortEntries } from './sorting.ts';
  import type { GalleryState } from '../browse/state.ts';

  const { entries, state }: { entries: Entry[] | null; state: GalleryState } = $props();

  const FORMATS = [
    { name: 'CSV', file: 'syscall-costs.csv', type: 'text/csv', write: toCsv },
    { name: 'JSON', file: 'syscall-costs.json', type: 'application/json', write: toJson }
  ];
  const inView = () => sortEntries(applyFilters(entries ?? [], state).matching, state);
</script>

<p class="controls small screen-only">
  {#each FORMATS as { name, file, type, write } (name)}
    <button
      type="button"
      class="text-button"
      disabled={!entries}
      onclick={() => saveFile(file, type, write(inView(), state.probe))}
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
