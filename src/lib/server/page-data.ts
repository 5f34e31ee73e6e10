/** The site's data as pages read it while they are prerendered, or rendered by `vite dev`. */
import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { Overview } from '../analysis/overview.ts';
import type { Summary } from '../analysis/summary.ts';
import { fromColumns } from '../data/columns.ts';
import { FILES, type IndexFile } from '../data/files.ts';
import type { PublishedSource } from '../result/published-schema.ts';
import { storedSiteData, type SiteData } from './site-data.ts';

let cached: { stamp: string; data: SiteData } | undefined;

/** From RESULTS_DIR, read again when a file has been added or removed. */
export function currentSiteData(): SiteData {
  const resultsDir = process.env.RESULTS_DIR || 'results';
  const stamp = ['measured', 'published', 'front-page.txt']
    .map((folder) => statSync(join(resultsDir, folder), { throwIfNoEntry: false })?.mtimeMs)
    .join();
  if (cached?.stamp !== stamp) {
    cached = { stamp, data: storedSiteData(resultsDir) };
  }
  return cached.data;
}

/** The build has already written the data, and says where, so no result is validated twice. */
function load<Body>(file: string): Body {
  const written = process.env.SITE_DATA_DIR;
  const body = written ? readFileSync(join(written, file)) : currentSiteData().answer(file)?.body;
  return JSON.parse(String(body));
}

export const loadOverview = () => load<Overview>(FILES.overview);
export const loadPublishedSources = () => load<PublishedSource[]>(FILES.published);

export function loadCatalogue() {
  const index = load<IndexFile>(FILES.index);
  return { probes: index.probes, summaries: fromColumns<Summary>(index) };
}
