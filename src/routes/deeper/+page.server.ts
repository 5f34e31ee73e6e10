import { deeperEvidence, withoutSweeps } from '$lib/server/cited.ts';
import { loadOverview, loadPublishedSources } from '$lib/server/page-data.ts';

export const load = () => ({
  run: withoutSweeps(loadOverview().defaultRun),
  ...deeperEvidence(loadPublishedSources())
});
