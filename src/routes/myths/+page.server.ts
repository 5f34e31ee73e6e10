import { mythEvidence } from '$lib/articles/evidence.ts';
import { loadPublishedSources } from '$lib/server/page-data.ts';

export const load = () => mythEvidence(loadPublishedSources());
