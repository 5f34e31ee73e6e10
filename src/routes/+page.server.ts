import { explainerEvidence } from '$lib/pages/explainer/page/evidence.ts';
import { firstTraces } from '$lib/pages/explainer/page/first-traces.ts';
import {
  loadOverview,
  loadPackedPath,
  loadPublishedSources,
  loadTraceIndex
} from '$lib/server/page-data.ts';
import type { PageServerLoad } from './$types';

export const load: PageServerLoad = () => ({
  overview: loadOverview(),
  published: explainerEvidence(loadPublishedSources()),
  traces: firstTraces(loadTraceIndex(), loadOverview().defaultRun, loadPackedPath)
});
