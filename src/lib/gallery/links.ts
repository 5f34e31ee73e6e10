import { link } from '../ui/links.ts';
import { writeState, type GalleryState } from './browse/state.ts';

export const galleryLink = (state: Partial<GalleryState>): string =>
  link('/gallery/') + writeState(state);

export const compareLink = (ids: string[]): string =>
  `${link('/compare/')}?ids=${ids.map(encodeURIComponent).join()}`;

/** The ids in a parameter, forgiving capitals, spaces and the punctuation that a pasted link picks up. */
export function idsIn(text: string | null): string[] {
  const ids = (text ?? '')
    .toLowerCase()
    .split(/[\s,]+/)
    .map((id) => id.replace(/\.json$|[.;:)>/]+$/, ''));
  return [...new Set(ids)].filter(Boolean);
}
