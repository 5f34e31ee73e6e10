import { base } from '$app/paths';
import type { Overview } from '../analysis/overview.ts';
import type { Summary } from '../analysis/summary.ts';
import type { PublishedSource } from '../result/published-schema.ts';
import type { Run } from '../result/schema.ts';
import { fromColumns } from './columns.ts';
import {
  FILES,
  probeFile,
  resultFile,
  type Host,
  type IndexFile,
  type ProbeFile
} from './files.ts';
import { privateRun, privateRuns } from './private-runs.ts';

export const dataAddress = (file: string) => `${base}/data/${file}`;

/** Always revalidated: a result that has just been added must show at once. */
const request = (file: string) => fetch(dataAddress(file), { cache: 'no-cache' });

function bodyOf<Body>(response: Response): Promise<Body> {
  if (!response.ok) throw new Error(`${response.url} answered ${response.status}.`);
  return response.json();
}

const fetchJson = async <Body>(file: string) => bodyOf<Body>(await request(file));

export const fetchOverview = () => fetchJson<Overview>(FILES.overview);
export const fetchPublished = () => fetchJson<PublishedSource[]>(FILES.published);

let staticHost: Host | undefined;

/** A static host is asked once. The local server's answer changes when its run is submitted. */
export async function fetchHost(): Promise<Host> {
  const host = staticHost ?? (await fetchJson<Host>(FILES.host));
  if (!host.writable) staticHost = host;
  return host;
}

export interface Catalogue {
  revision: string;
  probes: string[];
  summaries: Summary[];
}

export async function fetchCatalogue(): Promise<Catalogue> {
  const index = await fetchJson<IndexFile>(FILES.index);
  return { revision: index.revision, probes: index.probes, summaries: fromColumns(index) };
}

export const fetchIndex = async () => (await fetchCatalogue()).summaries;

export type ProbeValues = Map<string, { ns: number; cycles: number }>;

/** One probe by run id, or null if results were added or removed since the catalogue was fetched. */
export async function fetchProbe(probe: string, catalogue: Catalogue): Promise<ProbeValues | null> {
  const values: ProbeValues = new Map();
  if (!catalogue.probes.includes(probe)) return values;
  const column = await fetchJson<ProbeFile>(probeFile(probe));
  if (column.revision !== catalogue.revision) return null;
  let row = 0;
  column.steps.forEach((step, at) => {
    row += step;
    const { id } = catalogue.summaries[row] as Summary;
    values.set(id, { ns: column.ns[at] as number, cycles: column.cycles[at] as number });
  });
  return values;
}

/** The reader's own runs: the files they dropped, and the one that `npm start` just measured. */
export async function fetchOwnRuns(): Promise<Run[]> {
  const { run } = await fetchHost();
  const dropped = privateRuns().filter(({ id }) => id !== run?.id);
  return run ? [...dropped, run] : dropped;
}

/** Null if there is no such run. A private run is found without a request, so its id stays here. */
export async function fetchRun(id: string): Promise<Run | null> {
  if (!/^[0-9a-f]{16}$/.test(id)) return null;
  const own = privateRun(id) ?? (await fetchHost()).run;
  if (own?.id === id) return own;
  const [response, { readStoredResult }] = await Promise.all([
    request(resultFile(id)),
    import('./stored-result.ts')
  ]);
  if (response.status === 404) return null;
  return { id, result: readStoredResult(await bodyOf(response)) };
}
