import { citedEntries } from '$lib/domain/cost/published.ts';
import { loadOverview, loadPublishedSources } from '$lib/server/page-data.ts';
import type { PageServerLoad } from './$types';

// The build finds each topic by the footer's link to it.
export const load: PageServerLoad = ({ params: { topic } }) => ({
  overview: loadOverview(),
  cited: topic === 'scripting' ? citedEntries(loadPublishedSources(), 'languages') : []
});
