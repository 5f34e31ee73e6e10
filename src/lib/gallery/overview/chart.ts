/** The overview chart as plain data, whose size does not grow with the number of results. */
import { extent, sort } from 'd3-array';
import { ENOUGH_MACHINES, evenSample, type Spread } from '../../analysis/crowd.ts';
import { formatCost, type TimeUnit } from '../../analysis/units.ts';
import type { Table } from '../../charts/types.ts';
import { UNKNOWN, valueLabel } from '../crowd/dimensions.ts';
import { entryTitle, type Entry } from '../crowd/entries.ts';
import type { Group, Lane } from '../crowd/groups.ts';
import { likeForLike } from '../crowd/like-for-like.ts';
import type { GalleryState } from '../browse/state.ts';
import { change, costRange, counted } from '../words.ts';

export interface ChartMark {
  value: number;
  kind: 'run' | 'own' | 'aside' | 'cited-on' | 'cited-off' | 'cited';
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
    const kind = lane === 'measured' ? 'run' : lane === 'private' ? 'own' : 'aside';
    return { value, kind, tip: `${tip}, kernel ${entry.release}` };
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
function baselineOf(group: Group, all: Group[], { by }: GalleryState): Group | undefined {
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

function rowOf(group: Group, all: Group[], lane: Lane, state: GalleryState): ChartRow {
  const { value, members, spread } = group;
  const isCrowd = lane === 'measured';
  const enough = spread.count >= ENOUGH_MACHINES;
  const noun = isCrowd ? 'machine' : lane === 'published' ? 'figure' : 'run';
  const disputed = members.filter((entry) => entry.citation?.disputed).length;
  const drawn = isCrowd && spread.count > MOST_DOTS ? [] : evenSample(members, MOST_MARKS);
  return {
    value,
    label: value === UNKNOWN && lane === 'published' ? 'Not stated' : valueLabel(state.by, value),
    note: `${isCrowd && !enough ? 'only ' : ''}${counted(spread.count, noun)}${disputed ? `, ${disputed} disputed` : ''}`,
    text: isCrowd ? formatCost(spread.median, state.unit) : costRange(spread, state.unit),
    versus: isCrowd ? versus(group, all, state) : null,
    spread,
    boxed: isCrowd && enough,
    range: drawn.length ? [spread.min, spread.max] : [spread.p10, spread.p90],
    marks: drawn.map((entry) => markOf(entry, lane, state))
  };
}

/** The `most` largest groups, in their order. */
export function chartLane(lane: Lane, all: Group[], most: number, state: GalleryState): ChartLane {
  // One more row is shorter than a line to say that there is one.
  const limit = all.length > most + 1 ? most : all.length;
  const largest = new Set(
    sort(
      all,
      ({ spread }) => -spread.count,
      ({ members }) => -parseInt(members[0]?.date ?? '')
    ).slice(0, limit)
  );
  const rows = all
    .filter((group) => largest.has(group))
    .map((group) => rowOf(group, all, lane, state));
  return { lane, rows, omitted: all.length - rows.length };
}

/** The ends and ticks of a logarithmic axis that holds every value. */
export function logScaleFor(values: number[]): { min: number; max: number; ticks: number[] } {
  const [low = 10, high = 1000] = extent(values);
  const [min, max] = [low / 1.3, high * 1.3];
  const steps =
    max / min > 200
      ? [1]
      : max / min > 25
        ? [1, 3]
        : max / min > 5
          ? [1, 2, 5]
          : [1, 1.5, 2, 3, 5, 7];
  const ticks: number[] = [];
  for (let power = Math.floor(Math.log10(min)); 10 ** power <= max; power++) {
    ticks.push(...steps.map((step) => Number((step * 10 ** power).toPrecision(2))));
  }
  return { min, max, ticks: ticks.filter((tick) => tick >= min && tick <= max) };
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
        lane === 'aside' ? 'disturbed or sandboxed' : lane,
        row.spread.count,
        ...costs(row, lane)
      ])
    )
  };
}
