/** The gallery's state and its address. Only what the reader has changed is written. */
import { ALL_DIMENSIONS, type Dimension } from '$lib/domain/crowd/listing/dimensions.ts';
import { HEADLINE } from '$lib/domain/result/headline.ts';
import type { TimeUnit } from '$lib/domain/text/units.ts';
import { MOST_COMPARED } from '$lib/figures/runs/links.ts';
import { codec, flag, oneOf, several, words } from '$lib/ui/codec.ts';

export const SORTS = ['machine', 'kernel', 'environment', 'mitigations', 'date', 'cost'] as const;

/** An empty filter lets everything through. */
export interface GalleryState extends Record<Dimension, string> {
  q: string;
  probe: string;
  unit: TimeUnit;
  cited: boolean;
  disturbed: boolean;
  sort: (typeof SORTS)[number];
  descending: boolean;
  page: number;
  /** Results ticked for comparison. */
  pick: string[];
}

const eachFilter = <Value>(value: Value) =>
  Object.fromEntries(ALL_DIMENSIONS.map((key) => [key, value])) as Record<Dimension, Value>;

export const NO_FILTERS = { ...eachFilter(''), q: '' };

/** Anything mistyped falls back to its default. */
export const galleryCodec = codec<GalleryState>({
  q: words(),
  probe: words(HEADLINE),
  unit: oneOf(['ns', 'cycles']),
  cited: flag,
  ...eachFilter(words()),
  disturbed: flag,
  sort: oneOf(SORTS, 'cost'),
  descending: flag,
  page: { usual: 1, read: ([text = '']) => (/^[1-9]\d*$/.test(text) ? Number(text) : undefined) },
  pick: several(MOST_COMPARED)
});

/** Moves to a new state; `replace` keeps it out of the history, as while typing. */
export type Change = (changes: Partial<GalleryState>, replace?: boolean) => void;
