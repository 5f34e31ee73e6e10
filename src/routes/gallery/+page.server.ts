import { runEntry } from '$lib/domain/crowd/listing/entries.ts';
import { firstView } from '$lib/pages/gallery/findings.ts';
import { loadCatalogue } from '$lib/server/page-data.ts';

export function load() {
  return firstView(loadCatalogue().summaries.map((summary) => runEntry(summary)));
}
