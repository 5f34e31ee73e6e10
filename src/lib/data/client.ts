import { base } from '$app/paths';
import type { Overview } from '../domain/crowd/overview.ts';
import type { Summary } from '../domain/crowd/summary.ts';
import type { PublishedSource } from '../domain/result/published-schema.ts';
import type { Run } from '../domain/result/schema.ts';
import { fromColumns } from './columns.ts';
import {
  FILES,
  probeFile,
  resultFile,
  type Host,
  type IndexFile,
  type ProbeFile
} from './files.ts';
import { isShared, ownRuns } from './own-runs.svelte.ts';
import { replaceable } from './stand-ins.svelte.ts';

export const dataAddress = (file: string) => `${base}/data/${file}`;

/** The browser always checks its cache with the server, so that a new result shows at once. */
const request = (file: string) => fetch(dataAddress(file), { cache: 'no-cache' });

function bodyOf<Body>(response: Response): Promise<Body> {
  if (!response.ok) throw new Error(`${response.url} answered ${response.status}.`);
  return response.json();
}

export const fetchJson = async <Body>(file: string) => bodyOf<Body>(await request(file));

export const fetchOverview = () => fetchJson<Overview>(FILES.overview);
export const fetchPublished = () => fetchJson<PublishedSource[]>(FILES.published);
export const fetchWithdrawn = async () => new Set(await fetchJson<string[]>(FILES.withdrawn));

let staticHost: Host | undefined;

/** A static host is asked once. The local server's answer changes when its run is submitted. */
export async function fetchHost(): Promise<Host> {
  const host = staticHost ?? (await fetchJson<Host>(FILES.host));
  if (!host.writable) staticHost = host;
  if (host.run?.id !== ownRuns.justMeasured?.id) ownRuns.justMeasured = host.run;
  return host;
}

interface Catalogue {
  revision: string;
  probes: string[];
  summaries: Summary[];
}

let underWay: Promise<Catalogue> | undefined;

/** Callers that ask at the same time share one request. */
export const fetchCatalogue = (): Promise<Catalogue> =>
  (underWay ??= fetchJson<IndexFile>(FILES.index)
    .then((index) => {
      ownRuns.reference = index.reference;
      const summaries = (ownRuns.published = fromColumns<Summary>(index));
      return { revision: index.revision, probes: index.probes, summaries };
    })
    .finally(() => (underWay = undefined)));

export const fetchIndex = async () => (await fetchCatalogue()).summaries;

type ProbeValues = Map<string, { ns: number; cycles: number | null }>;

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
    values.set(id, { ns: column.ns[at] as number, cycles: column.cycles[at] ?? null });
  });
  return values;
}

/** Call this only with an id that the index lists. Any other id could be that of a private run. */
export async function fetchListed(id: string): Promise<Run | null> {
  const [response, { readStoredResult }] = await Promise.all([
    request(resultFile(id)),
    import('./stored-result.ts')
  ]);
  if (response.status === 404) return null;
  return replaceable({ id, result: readStoredResult(await bodyOf(response)) });
}

/** Finds a run in a link's numbers, in the gallery or among the reader's own. Null if there is none. */
export async function fetchRun(id: string): Promise<Run | null> {
  if (isShared(id))
    return (await import('../domain/result/excerpt.ts')).readExcerpts(id)[0] ?? null;
  try {
    // The script that reads a result starts to load here, while the index is being fetched.
    import('./stored-result.ts').catch(() => {});
    const [index] = await Promise.all([fetchIndex(), fetchHost()]);
    const listed = index.some((row) => row.id === id) ? await fetchListed(id) : null;
    return listed ?? ownRuns.find(id) ?? null;
  } catch (error) {
    return ownRuns.find(id) ?? Promise.reject(error);
  }
}
