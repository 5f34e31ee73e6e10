/** The site's data as pages read it while they are prerendered, or rendered by `vite dev`. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { environmentsOf } from '../domain/crowd/environments.ts';
import type { Overview } from '../domain/crowd/overview.ts';
import type { Summary } from '../domain/crowd/summary.ts';
import { fromColumns } from '../data/columns.ts';
import { FILES, resultFile, type IndexFile } from '../data/files.ts';
import { readStoredResult } from '../data/stored-result.ts';
import { TRACE_INDEX, TRACES } from '../data/trace-files.ts';
import type { PublishedSource } from '../domain/result/published-schema.ts';
import { liveData } from './live-data.ts';
import type { SiteData } from './site-data.ts';
import type { TraceSummary } from '../domain/trace/path.ts';
import { traceData } from './traces.ts';

const currentSiteData = liveData([process.env.RESULTS_DIR || 'results']);
let traces: SiteData | undefined;

/**
 * The traces are the project's own, whatever RESULTS_DIR is, and are read once.
 * @public The development server loads it by path.
 */
export function answerNow(address: string) {
  if (!address.startsWith(TRACES)) return currentSiteData().answer(address);
  traces ??= traceData('results/traced');
  return traces.answer(address);
}

/** The build has already written the data, and says where, so no result is validated twice. */
function load<Body>(file: string): Body {
  const written = process.env.SITE_DATA_DIR;
  const body = written ? readFileSync(join(written, file)) : answerNow(file)?.body;
  return JSON.parse(String(body));
}

export const loadOverview = () => load<Overview>(FILES.overview);
export const loadPublishedSources = () => load<PublishedSource[]>(FILES.published);
export const loadResult = (id: string) => readStoredResult(load(resultFile(id)));
export const loadTraceIndex = () => load<TraceSummary[]>(TRACE_INDEX);

export function loadCatalogue() {
  const index = load<IndexFile>(FILES.index);
  return {
    probes: index.probes,
    reference: index.reference,
    summaries: fromColumns<Summary>(index)
  };
}

export function loadEnvironments() {
  const runs = loadCatalogue()
    .summaries.filter(({ doubt }) => doubt === 'staged')
    .map(({ id }) => ({ id, result: loadResult(id) }));
  return environmentsOf(runs, loadPublishedSources());
}
