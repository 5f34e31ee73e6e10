import { explainerEvidence } from '$lib/explainer/page/evidence.ts';
import { loadOverview, loadPublishedSources } from '$lib/server/page-data.ts';
import type { PageServerLoad } from './$types';

export const load: PageServerLoad = () => ({
  overview: loadOverview(),
  published: explainerEvidence(loadPublishedSources())
});
