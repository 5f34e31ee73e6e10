import {
  ALL_DIMENSIONS,
  compareValues,
  type Dimension
} from '$lib/domain/crowd/listing/dimensions.ts';
import type { Entry } from '$lib/domain/crowd/listing/entries.ts';
import type { GalleryState } from './state.ts';

export interface Facet {
  dimension: Dimension;
  values: string[];
}

/** The values on offer. They do not depend on the filters chosen, so the controls stay put. */
export const facetsOf = (entries: Entry[]): Facet[] =>
  ALL_DIMENSIONS.map((dimension) => {
    const values = new Set<string>();
    for (const entry of entries) if (entry[dimension]) values.add(entry[dimension]);
    return { dimension, values: [...values].sort((a, b) => compareValues(dimension, a, b)) };
  });

export const filtersIn = (state: GalleryState): Dimension[] =>
  ALL_DIMENSIONS.filter((dimension) => state[dimension]);

export function applyFilters(entries: Entry[], state: GalleryState): Entry[] {
  const filters = filtersIn(state);
  return entries.filter((entry) => filters.every((key) => entry[key] === state[key]));
}

/** The gallery's disturbed runs are hidden until asked for. The reader's own never are. */
export const isHidden = ({ disturbed, source }: Entry): boolean =>
  disturbed && source !== 'private';
