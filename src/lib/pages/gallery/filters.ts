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

/** What there is to choose among. It does not follow the filters, so the controls stay put. */
export const facetsOf = (entries: Entry[], known: Facet[] = []): Facet[] =>
  ALL_DIMENSIONS.map((dimension, at) => {
    const values = new Set(known[at]?.values);
    for (const entry of entries) if (entry[dimension]) values.add(entry[dimension]);
    return { dimension, values: [...values].sort((a, b) => compareValues(dimension, a, b)) };
  });

/** The gallery's disturbed runs are hidden until asked for; the reader's own are not. */
export function applyFilters(entries: Entry[], state: GalleryState) {
  const active = ALL_DIMENSIONS.filter((dimension) => state[dimension]);
  const passing = entries.filter((entry) => active.every((key) => entry[key] === state[key]));
  const quiet = passing.filter(({ disturbed, source }) => !disturbed || source === 'private');
  return { matching: state.disturbed ? passing : quiet, disturbed: passing.length - quiet.length };
}
