import { withoutSweeps } from '$lib/domain/crowd/overview.ts';
import { loadOverview } from '$lib/server/page-data.ts';

export function load() {
  const { defaultRun } = loadOverview();
  return { run: defaultRun && withoutSweeps(defaultRun) };
}
