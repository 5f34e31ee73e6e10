import { tracedCounts } from '$lib/gallery/answers/by-trace.ts';
import { runEntry } from '$lib/gallery/crowd/entries.ts';
import { publishedEntries } from '$lib/gallery/crowd/published-entries.ts';
import { firstView } from '$lib/gallery/browse/view.ts';
import { loadCatalogue, loadPublishedSources, loadTraceIndex } from '$lib/server/page-data.ts';

export function load() {
  const { summaries, probes } = loadCatalogue();
  const measured = summaries.map((summary) => runEntry(summary));
  const entries = [...measured, ...publishedEntries(loadPublishedSources())];
  return { ...firstView(entries, probes), traced: tracedCounts(loadTraceIndex()) };
}
