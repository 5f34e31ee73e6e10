import { isShared } from '$lib/data/own-runs.svelte.ts';
import { link } from '$lib/ui/links.ts';
import { runsLink } from '$lib/data/run-links.ts';
import { writeState, type GalleryState } from '$lib/pages/gallery/browse/state.ts';

/** In the fragment, which is never sent: any part of a view may come from a private run. */
export const galleryLink = (state: Partial<GalleryState>): string =>
  link('/gallery/') + writeState(state).replace('?', '#');

export const compareLink = (ids: string[]): string => runsLink('/compare/', 'ids', ids);

/** The ids in a parameter, forgiving capitals, spaces and the punctuation that a pasted link picks up. */
export function idsIn(text: string | null): string[] {
  const ids = (text ?? '')
    .split(/[\s,]+/)
    .map((id) => (isShared(id) ? id : id.toLowerCase()).replace(/\.json$|[.;:)>/]+$/, ''));
  return [...new Set(ids)].filter(Boolean);
}
