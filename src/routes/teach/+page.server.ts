import { withoutSweeps } from '$lib/server/cited.ts';
import { loadOverview } from '$lib/server/page-data.ts';

export const load = () => ({ run: withoutSweeps(loadOverview().defaultRun) });
