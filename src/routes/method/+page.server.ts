import { citedTrials, galleryTrials } from '$lib/domain/crowd/validation.ts';
import { loadCatalogue, loadPublishedSources, loadResult } from '$lib/server/page-data.ts';

export const load = () => ({
  cited: citedTrials(loadPublishedSources()),
  gallery: galleryTrials(loadCatalogue().summaries, loadResult)
});
