import type { CausesById } from '$lib/domain/cost/causes.ts';
import { nearestKernelCode } from '$lib/domain/cost/reference.ts';
import { operationTrials } from '$lib/domain/crowd/operation-trials.ts';
import { citedTrials, galleryTrials } from '$lib/domain/crowd/validation.ts';
import {
  loadCatalogue,
  loadOverview,
  loadPublishedSources,
  loadResult
} from '$lib/server/page-data.ts';

export function load() {
  const { summaries, reference } = loadCatalogue();
  const { cpus, causes } = loadOverview();
  const machines = cpus.map((run) => ({ ...(causes[run.id] as CausesById[string]), run }));
  const newest = nearestKernelCode(null, reference);
  return {
    operations: operationTrials(machines),
    kernelCode: {
      series: newest[0]?.kernel,
      onSeries: new Set(newest.map(({ machine }) => machine)).size,
      inAll: new Set(reference.kernelCode.map(({ machine }) => machine)).size
    },
    cited: citedTrials(loadPublishedSources(), reference),
    gallery: galleryTrials(summaries, loadResult, reference)
  };
}
