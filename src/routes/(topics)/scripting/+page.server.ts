import { publishedEntries } from '$lib/domain/cost/published.ts';
import { loadPublishedSources } from '$lib/server/page-data.ts';

export const load = () => ({ old: publishedEntries(loadPublishedSources(), 'languages')[0] });
