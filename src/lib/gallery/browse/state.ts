/** The gallery's state and its address. Only what the reader has changed is written. */
import type { TimeUnit } from '../../analysis/units.ts';
import { HEADLINE } from '../../result/headline.ts';
import { ALL_DIMENSIONS, GROUPINGS, type Dimension, type Grouping } from '../crowd/dimensions.ts';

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

function oneOf<Value extends string>(values: readonly [Value, ...Value[]], text: string | null) {
  return values.find((value) => value === text) ?? values[0];
}

export function positiveNumber(text: string | null): number | null {
  const value = Number(text);
  return value > 0 && value < 1e15 ? value : null;
}

/** Anything mistyped falls back to its default. */
export function readState(search: string): GalleryState {
  const query = new URLSearchParams(search);
  const all = (key: string) => [...new Set(query.getAll(key))].filter(Boolean);
  const filters = Object.fromEntries(ALL_DIMENSIONS.map((key) => [key, all(key)]));
  return {
    by: oneOf(GROUPINGS, query.get('by')),
    probe: query.get('probe') || HEADLINE,
    unit: oneOf(['ns', 'cycles'], query.get('unit')),
    ...(filters as Record<Dimension, string[]>),
    q: query.get('q') ?? '',
    disturbed: query.get('disturbed') === 'true',
    all: query.get('all') === 'true',
    mine: positiveNumber(query.get('mine')),
    sort: oneOf(['cost', ...SORTS], query.get('sort')),
    descending: query.get('descending') === 'true',
    page: Math.ceil(positiveNumber(query.get('page')) ?? 1),
    pick: all('pick').slice(0, MOST_COMPARED)
  };
}

export const DEFAULT_STATE = readState('');

/** The query, with its `?`, or nothing for the default state. */
export function writeState(state: Partial<GalleryState>): string {
  const query = new URLSearchParams();
  for (const key of Object.keys(DEFAULT_STATE) as (keyof GalleryState)[]) {
    const value = state[key] ?? DEFAULT_STATE[key];
    if (value === DEFAULT_STATE[key]) continue;
    for (const item of [value].flat()) query.append(key, String(item));
  }
  const search = query.toString();
  return search && `?${search}`;
}

export const NO_FILTERS: Partial<GalleryState> = {
  ...Object.fromEntries(ALL_DIMENSIONS.map((key) => [key, []])),
  q: ''
};

export const toggled = (values: string[], value: string): string[] =>
  values.includes(value) ? values.filter((other) => other !== value) : [...values, value];

/** Moves to a new state; `replace` keeps it out of the history, as while typing. */
export type Change = (changes: Partial<GalleryState>, replace?: boolean) => void;
