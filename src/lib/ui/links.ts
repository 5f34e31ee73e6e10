import { resolve } from '$app/paths';
import { isShared, ownRuns } from '../data/own-runs.svelte.ts';
import { parametersText } from './codec.ts';

/** An address on this site, under whatever base path it is served from. */
export function link(path: `/${string}`, query: Record<string, string> = {}): string {
  const search = new URLSearchParams(query).toString();
  return resolve('/') + path.slice(1) + (search && `?${search}`);
}

/** A page about some runs. Unless all are public, their ids go in the fragment, which is never sent. */
export function runsLink(path: `/${string}`, name: string, ids: string[]): string {
  const isPrivate = ids.some((id) => ownRuns.isPrivate(id) || isShared(id));
  return link(path) + (isPrivate ? '#' : '?') + parametersText({ [name]: [ids.join()] });
}

export const resultLink = (id: string): string => runsLink('/result/', 'id', [id]);
export const explainerLink = (id: string): string => runsLink('/', 'machine', [id]);
