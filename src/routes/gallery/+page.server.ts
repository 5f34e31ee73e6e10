import { tracedCounts } from '$lib/pages/gallery/answers/by-trace.ts';
import { runEntry } from '$lib/domain/crowd/listing/entries.ts';
import { publishedEntries } from '$lib/domain/crowd/listing/published-entries.ts';
import { firstView } from '$lib/pages/gallery/browse/view.ts';
import { loadCatalogue, loadPublishedSources, loadTraceIndex } from '$lib/server/page-data.ts';

export function load() {
  const { summaries, probes } = loadCatalogue();
  const measured = summaries.map((summary) => runEntry(summary));
  const entries = [...measured, ...publishedEntries(loadPublishedSources())];
  return { ...firstView(entries, probes), traced: tracedCounts(loadTraceIndex()) };
}
