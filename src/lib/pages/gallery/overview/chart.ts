/** The overview chart as plain data, whose size does not grow with the number of results. */
import { sort } from 'd3-array';
import { ENOUGH_MACHINES, evenSample, type Spread } from '$lib/domain/crowd/crowd.ts';
import { formatCost, type TimeUnit } from '$lib/domain/text/units.ts';
import type { Dot, Table } from '$lib/charts/types.ts';
import { UNKNOWN, valueLabel } from '$lib/domain/crowd/listing/dimensions.ts';
import { entryTitle, type Entry } from '$lib/domain/crowd/listing/entries.ts';
import {
  endsOf,
  shownRange,
  withVendor,
  type Group,
  type Lane
} from '$lib/domain/crowd/listing/groups.ts';
import { likeForLike } from '$lib/domain/crowd/listing/like-for-like.ts';
import type { GalleryState } from '../browse/state.ts';
import { change, costRange, counted } from '$lib/domain/crowd/words.ts';

/** How each kind of mark is drawn, and what the key says of it. */
export const MARKS = {
  run: { shape: 'round', tone: 'crossing', meaning: 'a machine' },
  own: { shape: 'round', tone: 'ink', meaning: 'a run, seen only by you' },
  'own-aside': { shape: 'ring', tone: 'ink', meaning: 'disturbed or in doubt' },
  aside: { shape: 'ring', tone: 'neutral', meaning: 'a run, outside the statistics' },
  'cited-off': { shape: 'diamond', tone: 'crossing', meaning: 'mitigations off' },
  'cited-on': { shape: 'crossed', tone: 'mitigation', meaning: 'mitigations on' },
  cited: { shape: 'diamond', tone: 'neutral', meaning: 'not stated' }
} as const satisfies Record<string, Dot & { meaning: string }>;

export interface ChartMark {
  value: number;
  kind: keyof typeof MARKS;
  tip: string;
}

export interface ChartRow {
  value: string;
  label: string;
  note: string;
  text: string;
  /** How it compares with its baseline, like for like. */
  versus: string | null;
  spread: Spread;
  /** Whether there are enough machines for quartiles to mean something. */
  boxed: boolean;
  range: [number, number];
  marks: ChartMark[];
}

export interface ChartLane {
  lane: Lane;
  rows: ChartRow[];
  omitted: number;
}

/** Past this many, a box says more than dots. */
const MOST_DOTS = 12;
const MOST_MARKS = 40;

function markOf(entry: Entry, lane: Lane, { unit }: GalleryState): ChartMark {
  const value = entry[unit] as number;
  const tip = `${formatCost(value, unit)}: ${entryTitle(entry)}`;
  if (!entry.citation) {
    const own = entry.disturbed || entry.doubt ? 'own-aside' : 'own';
    const kind = lane === 'measured' ? 'run' : lane === 'private' ? own : 'aside';
    const warning = entry.disturbed ? ', disturbed' : '';
    return { value, kind, tip: `${tip}, kernel ${entry.release}${warning}` };
  }
  const { mitigated, mitigations, disputed } = entry.citation;
  const kind = mitigated === null ? 'cited' : mitigated ? 'cited-on' : 'cited-off';
  return {
    value,
    kind,
    tip: `${tip}; mitigations: ${mitigations}; ${entry.study}${disputed ? ' (disputed)' : ''}`
  };
}

/** A kernel is held against the one before it, and a setting against the plainest one. */
export function baselineOf(group: Group, all: Group[], { by }: GalleryState): Group | undefined {
  const index = all.indexOf(group);
  if (index === 0 || group.value === UNKNOWN) return undefined;
  if (by === 'kernel') return all[index - 1];
  return by === 'environment' || by === 'mitigations' ? all[0] : undefined;
}

function versus(group: Group, all: Group[], state: GalleryState): string | null {
  const baseline = baselineOf(group, all, state);
  const alike = baseline && likeForLike(group.entries, baseline.entries, state.by, state.unit);
  if (!baseline || !alike) return null;
  return `${change(alike.ratio)} on ${valueLabel(state.by, baseline.value).toLowerCase()}`;
}

function noteOf({ members, machines, spread }: Group, lane: Lane): string {
  const noun = lane === 'measured' ? 'machine' : lane === 'published' ? 'figure' : 'run';
  const few = lane === 'measured' && machines < ENOUGH_MACHINES ? 'only ' : '';
  const isThinned = machines > spread.count;
  const some = (what: string, count: number) => (count > 0 ? `${count} ${what}` : []);
  return [
    (isThinned && lane === 'published' ? `${spread.count} of ` : few) + counted(machines, noun),
    isThinned && lane === 'measured' ? counted(spread.count, 'kind') : [],
    some('disputed', members.filter((entry) => entry.citation?.disputed).length),
    some('disturbed', members.filter((entry) => entry.disturbed).length)
  ]
    .flat()
    .join(', ');
}

function rowOf(group: Group, all: Group[], lane: Lane, state: GalleryState): ChartRow {
  const { value, members, spread } = group;
  const isCrowd = lane === 'measured';
  const enough = spread.count >= ENOUGH_MACHINES;
  const drawn = isCrowd && spread.count > MOST_DOTS ? [] : evenSample(members, MOST_MARKS);
  return {
    value,
    label:
      value === UNKNOWN && lane === 'published'
        ? 'Not stated'
        : (withVendor(group, state.by) ?? valueLabel(state.by, value)),
    note: noteOf(group, lane),
    text: costRange(shownRange(group, lane), state.unit),
    versus: isCrowd ? versus(group, all, state) : null,
    spread,
    boxed: isCrowd && enough,
    range: drawn.length ? [spread.min, spread.max] : [spread.p10, spread.p90],
    marks: drawn.map((entry) => markOf(entry, lane, state))
  };
}

/** `most` groups, in their order: the two ends, which the title quotes, and the largest. */
export function chartLane(lane: Lane, all: Group[], most: number, state: GalleryState): ChartLane {
  // One more row is shorter than a line to say that there is one.
  const limit = all.length > most + 1 ? most : all.length;
  const ends = endsOf(all, lane);
  const largest = new Set(
    sort(
      all,
      (group) => !ends.includes(group),
      ({ spread }) => -spread.count,
      ({ members }) => -parseInt(members[0]?.date ?? '')
    ).slice(0, limit)
  );
  const rows = all
    .filter((group) => largest.has(group))
    .map((group) => rowOf(group, all, lane, state));
  return { lane, rows, omitted: all.length - rows.length };
}

export function chartTable(lanes: ChartLane[], unit: TimeUnit): Table {
  const costs = ({ spread, boxed }: ChartRow, lane: Lane) =>
    [
      spread.min,
      boxed && spread.p25,
      lane === 'measured' && spread.median,
      boxed && spread.p75,
      spread.max
    ].map((cost) => (cost === false ? '–' : formatCost(cost, unit)));
  return {
    columns: ['Group', 'Source', 'Count', 'Lowest', '25%', 'Median', '75%', 'Highest'],
    rows: lanes.flatMap(({ lane, rows }) =>
      rows.map((row) => [
        row.label,
        lane === 'aside' ? 'outside the statistics' : lane,
        row.spread.count,
        ...costs(row, lane)
      ])
    )
  };
}
