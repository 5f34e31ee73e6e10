import { runEntry } from '$lib/gallery/entries.ts';
import { publishedEntries } from '$lib/gallery/published-entries.ts';
import { firstView } from '$lib/gallery/view.ts';
import { loadCatalogue, loadPublishedSources } from '$lib/server/page-data.ts';

export function load() {
  const { summaries, probes } = loadCatalogue();
  const measured = summaries.map((summary) => runEntry(summary));
  return firstView([...measured, ...publishedEntries(loadPublishedSources())], probes);
}
