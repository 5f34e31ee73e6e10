import { runEntry } from '$lib/gallery/crowd/entries.ts';
import { publishedEntries } from '$lib/gallery/crowd/published-entries.ts';
import { firstView } from '$lib/gallery/browse/view.ts';
import { loadCatalogue, loadPublishedSources } from '$lib/server/page-data.ts';

export function load() {
  const { summaries, probes } = loadCatalogue();
  const measured = summaries.map((summary) => runEntry(summary));
  return firstView([...measured, ...publishedEntries(loadPublishedSources())], probes);
}
