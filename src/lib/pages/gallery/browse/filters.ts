import {
  ALL_DIMENSIONS,
  compareValues,
  UNKNOWN,
  valueLabel,
  type Dimension
} from '$lib/domain/crowd/listing/dimensions.ts';
import type { Entry } from '$lib/domain/crowd/listing/entries.ts';
import { searchFor } from './search.ts';
import type { GalleryState } from './state.ts';

export { searchFor };

export interface Facet {
  dimension: Dimension;
  options: { value: string; label: string; count: number }[];
}

/** There are too many CPU models to list; search or a link narrows to one. */
const LISTED = ALL_DIMENSIONS.filter((dimension) => dimension !== 'cpu');
const MOST_OPTIONS = 100;

function facetOf(dimension: Dimension, counts: Map<string, number>, chosen: string[]): Facet {
  const commonest = [...counts.keys()]
    .filter((value) => value !== '')
    .sort((a, b) => (counts.get(b) ?? 0) - (counts.get(a) ?? 0))
    .slice(0, MOST_OPTIONS);
  const values = [...new Set([...commonest, ...chosen])];
  return {
    dimension,
    options: values
      .sort((a, b) => compareValues(dimension, a, b))
      .map((value) => ({
        value,
        label: valueLabel(dimension, value),
        count: counts.get(value) ?? 0
      }))
  };
}

/** An option's count is what choosing it would show, given the filters on the other dimensions. */
export function applyFilters(entries: Entry[], state: GalleryState) {
  const found = searchFor(state.q);
  const active = ALL_DIMENSIONS.filter((dimension) => state[dimension].length > 0);
  const tallies = LISTED.map((dimension) => ({ dimension, counts: new Map<string, number>() }));
  const matching: Entry[] = [];
  let disturbedCount = 0;

  for (const entry of entries) {
    if (!found(entry)) continue;
    // The reader's own files stand beside any view, unless the view is of them.
    const filters = entry.source === 'private' && !state.source.includes('private') ? [] : active;
    const failed = filters.filter((dimension) => !state[dimension].includes(entry[dimension]));
    if (failed.length > 1) continue;
    // The reader's own files are never hidden from them.
    if (entry.disturbed && entry.source === 'measured') {
      if (failed.length === 0) disturbedCount++;
      if (!state.disturbed) continue;
    }
    if (failed.length === 0) matching.push(entry);
    for (const { dimension, counts } of tallies) {
      if (failed.length === 1 && failed[0] !== dimension) continue;
      counts.set(entry[dimension], (counts.get(entry[dimension]) ?? 0) + 1);
    }
  }

  const facets = tallies
    .map(({ dimension, counts }) => facetOf(dimension, counts, state[dimension]))
    .filter(
      ({ dimension, options }) =>
        state[dimension].length || options.some(({ value }) => value !== UNKNOWN)
    );
  return { matching, facets, disturbedCount };
}
