import { isShared } from '$lib/data/own-runs.svelte.ts';
import { link } from '$lib/ui/links.ts';
import { runsLink } from '$lib/data/run-links.ts';
import { fragment } from '$lib/ui/address.svelte.ts';

export const MOST_COMPARED = 6;

/** The state goes in the fragment, because any part of it may come from a private run. */
export function galleryLink(state: Record<string, string | boolean>, anchor = ''): string {
  const given = Object.entries(state).map(([name, value]) => [name, value ? [`${value}`] : []]);
  return link('/gallery/') + fragment(anchor, Object.fromEntries(given)).replace(/^#$/, '');
}

export const compareLink = (ids: string[]): string => runsLink('/compare/', 'ids', ids);

/** The ids in a parameter, forgiving capitals, spaces and the punctuation that a pasted link picks up. */
export function idsIn(text: string | null): string[] {
  const ids = (text ?? '')
    .split(/[\s,]+/)
    .map((id) => (isShared(id) ? id : id.toLowerCase()).replace(/\.json$|[.;:)>/]+$/, ''));
  return [...new Set(ids)].filter(Boolean);
}
