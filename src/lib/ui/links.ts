import { resolve } from '$app/paths';

/** An address on this site, under whatever base path it is served from. */
export function link(path: `/${string}`, query: Record<string, string> = {}): string {
  const search = new URLSearchParams(query).toString();
  return resolve('/') + path.slice(1) + (search && `?${search}`);
}
