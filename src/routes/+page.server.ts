import { loadOverview, loadPublishedSources } from '$lib/server/page-data.ts';
import type { PageServerLoad } from './$types';

export const load: PageServerLoad = () => ({
  overview: loadOverview(),
  published: loadPublishedSources()
});
