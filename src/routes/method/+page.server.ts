import { citedTrials, galleryTrials } from '$lib/domain/crowd/validation.ts';
import { loadCatalogue, loadPublishedSources, loadResult } from '$lib/server/page-data.ts';

export function load() {
  const { summaries, reference } = loadCatalogue();
  return {
    cited: citedTrials(loadPublishedSources(), reference),
    gallery: galleryTrials(summaries, loadResult, reference)
  };
}
