import { parametersText } from '../ui/codec.ts';
import { link } from '../ui/links.ts';
import { isShared, ownRuns } from './own-runs.svelte.ts';

/** A page about some runs. Unless all are public, their ids go in the fragment, which is never sent. */
export function runsLink(path: `/${string}`, name: string, ids: string[]): string {
  const isPrivate = ids.some((id) => ownRuns.isPrivate(id) || isShared(id));
  return link(path) + (isPrivate ? '#' : '?') + parametersText({ [name]: [ids.join()] });
}

export const resultLink = (id: string): string => runsLink('/result/', 'id', [id]);
export const explainerLink = (id: string): string => runsLink('/', 'machine', [id]);
