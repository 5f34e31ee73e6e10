import type { Path, TraceSummary } from '../domain/trace/path.ts';
import { fetchJson } from './client.ts';
import { pathFile, TRACE_INDEX, unpackPath, type PackedPath } from './trace-files.ts';

export const fetchTraceIndex = () => fetchJson<TraceSummary[]>(TRACE_INDEX);

/** The id must be one that the index of traces lists. */
export const fetchPath = async (id: string): Promise<Path> =>
  unpackPath(await fetchJson<PackedPath>(pathFile(encodeURIComponent(id))));
