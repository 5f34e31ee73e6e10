import type { Path } from '../domain/trace/path.ts';
import { fetchJson } from './client.ts';
import { pathFile, unpackPath, type PackedPath } from './trace-files.ts';

/** The id must be that of a trace in the reference set. */
export const fetchPath = async (id: string): Promise<Path> =>
  unpackPath(await fetchJson<PackedPath>(pathFile(encodeURIComponent(id))));
