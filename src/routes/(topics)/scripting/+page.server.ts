import { citedEntries } from '$lib/domain/cost/published.ts';
import { loadPublishedSources } from '$lib/server/page-data.ts';

export const load = () => ({ old: citedEntries(loadPublishedSources(), 'languages')[0] });
