import { buildGallery } from '$lib/pages/gallery/built.ts';
import { loadCatalogue, loadPublishedSources, loadTraceIndex } from '$lib/server/page-data.ts';

export const load = () =>
  buildGallery(loadCatalogue().summaries, loadPublishedSources(), loadTraceIndex());
