import type { Path } from '../domain/trace/path.ts';
import { fetchJson } from './client.ts';
import { pathFile, unpackPath, type PackedPath } from './trace-files.ts';

/** Give it an id from the index. */
export const fetchPath = async (id: string): Promise<Path> =>
  unpackPath(await fetchJson<PackedPath>(pathFile(encodeURIComponent(id))));
