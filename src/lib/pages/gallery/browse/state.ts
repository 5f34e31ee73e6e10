/** The gallery's state and its address. Only what the reader has changed is written. */
import type { TimeUnit } from '$lib/domain/text/units.ts';
import { HEADLINE } from '$lib/domain/result/headline.ts';
import {
  codec,
  flag,
  oneOf,
  parametersIn,
  parametersText,
  several,
  words,
  type Field
} from '$lib/ui/codec.ts';
import {
  ALL_DIMENSIONS,
  GROUPINGS,
  type Dimension,
  type Grouping
} from '$lib/domain/crowd/listing/dimensions.ts';

export const MOST_COMPARED = 6;

const SORTS = ['machine', 'kernel', 'environment', 'mitigations', 'date', 'cost'] as const;
export type Sort = (typeof SORTS)[number];

export interface GalleryState extends Record<Dimension, string[]> {
  by: Grouping;
  probe: string;
  unit: TimeUnit;
  q: string;
  disturbed: boolean;
  /** Every row of the chart, not only the first few. */
  all: boolean;
  /** The reader's own number, in `unit`. */
  mine: number | null;
  sort: Sort;
  descending: boolean;
  page: number;
  /** Results ticked for comparison. */
  pick: string[];
}

export function positiveNumber(text: string | null): number | null {
  const value = Number(text);
  return value > 0 && value < 1e15 ? value : null;
}

const positive = ([text = '']: string[]) => positiveNumber(text) ?? undefined;

/** Anything mistyped falls back to its default. */
export const galleryCodec = codec<GalleryState>({
  by: oneOf(GROUPINGS),
  probe: { usual: HEADLINE, read: ([text]) => text || undefined },
  unit: oneOf(['ns', 'cycles']),
  ...(Object.fromEntries(ALL_DIMENSIONS.map((key) => [key, several()])) as Record<
    Dimension,
    Field<string[]>
  >),
  q: words(),
  disturbed: flag,
  all: flag,
  mine: { usual: null, read: positive },
  sort: oneOf(SORTS, 'cost'),
  descending: flag,
  page: { usual: 1, read: (texts) => Math.ceil(positive(texts) ?? 1) },
  pick: several(MOST_COMPARED)
});

export const readState = (search: string): GalleryState => galleryCodec.read(parametersIn(search));

export const DEFAULT_STATE = readState('');

/** The query, with its `?`, or nothing for the default state. */
export const writeState = (state: Partial<GalleryState>): string =>
  parametersText(galleryCodec.write(state)).replace(/^./, '?$&');

export const NO_FILTERS: Partial<GalleryState> = {
  ...Object.fromEntries(ALL_DIMENSIONS.map((key) => [key, []])),
  q: ''
};

export const toggled = (values: string[], value: string): string[] =>
  values.includes(value) ? values.filter((other) => other !== value) : [...values, value];

/** Moves to a new state; `replace` keeps it out of the history, as while typing. */
export type Change = (changes: Partial<GalleryState>, replace?: boolean) => void;
