import { greatest, groups, least, sort } from 'd3-array';
import {
  countsInCrowd,
  ENOUGH_MACHINES,
  isOff,
  onePerKind,
  oneRunPerMachine,
  spreadOf,
  type Spread
} from '../crowd.ts';
import { isReallyDifferent } from '../../cost/difference.ts';
import type { TimeUnit } from '../../text/units.ts';
import { compareValues, hasNaturalOrder, UNKNOWN, type Dimension } from './dimensions.ts';
import type { Entry } from './entries.ts';

/** Only `measured` makes statistics. `aside` is what was measured but is disturbed, sandboxed or in doubt. */
export type Lane = 'private' | 'measured' | 'aside' | 'published';

export interface Group {
  value: string;
  entries: Entry[];
  /**
   * What is drawn, cheapest first. In the measured lane that is a row a machine, and where a group
   * spans CPUs, a row a kind of machine. A published series of one core is one mark.
   */
  members: Entry[];
  /** The members, before alike ones were counted once. */
  machines: number;
  spread: Spread;
}

export const laneOf = (entry: Entry): Lane =>
  entry.source === 'measured' && !countsInCrowd(entry) ? 'aside' : entry.source;

/** `entries` is not empty, and all have a cost in `unit`. */
export function groupOf(
  value: string,
  entries: Entry[],
  lane: Lane,
  unit: TimeUnit,
  spansCpus = false
): Group {
  const isCrowd = lane === 'measured';
  const machines = isCrowd ? oneRunPerMachine(entries) : entries;
  const counted = lane === 'published' || (isCrowd && spansCpus) ? onePerKind(machines) : machines;
  const members = sort(counted, (entry) => entry[unit]);
  const spread = spreadOf(members.map((entry) => entry[unit] as number)) as Spread;
  return { value, entries, members, machines: machines.length, spread };
}

/** What a row says and a title quotes: a median of machines, unless they are few and disagree. */
export function shownRange({ spread }: Group, lane: Lane): Pick<Spread, 'min' | 'max'> {
  const agree = spread.count >= ENOUGH_MACHINES || !isReallyDifferent(spread.max / spread.min);
  const { min, max, median } = spread;
  return lane === 'measured' && agree ? { min: median, max: median } : { min, max };
}

/** The groups with the lowest and the highest cost on show. `all` is not empty. */
export const endsOf = (all: Group[], lane: Lane) =>
  [
    least(all, (group) => shownRange(group, lane).min),
    greatest(all.toReversed(), (group) => shownRange(group, lane).max)
  ] as [Group, Group];

/** "AMD Zen 3" for a microarchitecture, where its members agree on the vendor. */
export function withVendor({ value, members }: Group, by: Dimension): string | null {
  const vendor = members[0]?.vendor ?? UNKNOWN;
  const isNamed = by === 'microarchitecture' && value !== UNKNOWN && vendor !== UNKNOWN;
  const isNews = !value.includes(vendor) && members.every((entry) => entry.vendor === vendor);
  return isNamed && isNews ? `${vendor} ${value}` : null;
}

/** Runs with mitigations off stand only for "off": beside others, they need a row of their own. */
export const withoutOff = (entries: Entry[]): Entry[] =>
  entries.every(isOff) ? entries : entries.filter((entry) => !isOff(entry));

export function groupsOf(
  entries: Entry[],
  lane: Lane,
  { by, unit }: { by: Dimension; unit: TimeUnit }
): Group[] {
  const inLane = entries.filter((entry) => laneOf(entry) === lane && (entry[unit] ?? 0) > 0);
  const drawn = lane === 'measured' && by !== 'mitigations' ? withoutOff(inLane) : inLane;
  const spansCpus = by !== 'microarchitecture' && by !== 'cpu';
  // Sources switch different things, which our three classes would blur.
  const ownWords = lane === 'published' && by === 'mitigations';
  const found = groups(drawn, (entry) =>
    ownWords ? (entry.citation?.mitigations ?? UNKNOWN) : entry[by]
  ).map(([value, entries]) => groupOf(value, entries, lane, unit, spansCpus));
  if (hasNaturalOrder(by) && !ownWords)
    return found.sort((a, b) => compareValues(by, a.value, b.value));
  const cost = ({ spread }: Group) => (lane === 'measured' ? spread.median : spread.min);
  return sort(found, ({ value }) => value === UNKNOWN, cost);
}
