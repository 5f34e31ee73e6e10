import { deeperEvidence } from '$lib/server/cited.ts';
import { loadPublishedSources } from '$lib/server/page-data.ts';

export const load = () => deeperEvidence(loadPublishedSources());
