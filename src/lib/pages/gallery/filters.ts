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

/** The values on offer, with those `known`. They ignore the filters, so the controls stay put. */
export const facetsOf = (entries: Entry[], known: Facet[] = []): Facet[] =>
  ALL_DIMENSIONS.map((dimension, index) => {
    const values = new Set(known[index]?.values);
    for (const entry of entries) values.add(entry[dimension]);
    values.delete('');
    return { dimension, values: [...values].sort((a, b) => compareValues(dimension, a, b)) };
  });

export const filtersIn = (state: GalleryState): Dimension[] =>
  ALL_DIMENSIONS.filter((dimension) => state[dimension]);

export function applyFilters(entries: Entry[], state: GalleryState): Entry[] {
  const filters = filtersIn(state);
  return filters.reduce((left, key) => left.filter((entry) => entry[key] === state[key]), entries);
}

/** The gallery's disturbed runs are hidden until asked for. The reader's own never are. */
export const isHidden = ({ disturbed, source }: Entry): boolean =>
  disturbed && source !== 'private';
