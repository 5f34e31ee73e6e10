import { citedBesideHeadline } from '$lib/domain/crowd/listing/recent.ts';
import { didKernelsSlowIt, isArmCheaper } from '$lib/domain/crowd/listing/answers.ts';
import { featuredPairs } from '$lib/domain/cost/published.ts';
import {
  loadCatalogue,
  loadEnvironments,
  loadOverview,
  loadPublishedSources
} from '$lib/server/page-data.ts';

export const load = () => ({
  overview: loadOverview(),
  beside: citedBesideHeadline(loadPublishedSources()),
  data: {
    cited: featuredPairs(loadPublishedSources()),
    environments: loadEnvironments(),
    arm: isArmCheaper(loadCatalogue().summaries, loadPublishedSources()),
    kernels: didKernelsSlowIt(loadCatalogue().summaries, loadPublishedSources())
  }
});
