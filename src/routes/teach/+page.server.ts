import { withoutSweeps } from '$lib/articles/evidence.ts';
import { loadOverview } from '$lib/server/page-data.ts';

export const load = () => ({ run: withoutSweeps(loadOverview().defaultRun) });
