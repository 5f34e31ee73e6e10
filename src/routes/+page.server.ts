import { explainerData } from '$lib/pages/explainer/data.ts';
import {
  loadEnvironments,
  loadOverview,
  loadPackedPath,
  loadPublishedSources,
  loadTraceIndex
} from '$lib/server/page-data.ts';

export function load() {
  const overview = loadOverview();
  const data = explainerData(overview, loadPublishedSources(), loadTraceIndex(), loadPackedPath);
  return { overview, data: { ...data, environments: loadEnvironments() } };
}
