import { groups, sort } from 'd3-array';
import { countsInCrowd, oneRunPerMachine, spreadOf, type Spread } from '../../analysis/crowd.ts';
import type { TimeUnit } from '../../analysis/units.ts';
import { compareValues, hasNaturalOrder, UNKNOWN } from './dimensions.ts';
import type { Entry } from './entries.ts';
import type { GalleryState } from '../browse/state.ts';

/** Only `measured` makes statistics. `aside` is what was measured but is disturbed or sandboxed. */
export type Lane = 'private' | 'measured' | 'aside' | 'published';

export interface Group {
  value: string;
  entries: Entry[];
  /** What is drawn, cheapest first: one run a machine in the measured lane, otherwise everything. */
  members: Entry[];
  spread: Spread;
}

export const laneOf = (entry: Entry): Lane =>
  entry.source === 'measured' && !countsInCrowd(entry) ? 'aside' : entry.source;

/** `entries` is not empty, and all have a cost in `unit`. */
export function groupOf(value: string, entries: Entry[], lane: Lane, unit: TimeUnit): Group {
  const members = sort(
    lane === 'measured' ? oneRunPerMachine(entries) : entries,
    (entry) => entry[unit]
  );
  const spread = spreadOf(members.map((entry) => entry[unit] as number)) as Spread;
  return { value, entries, members, spread };
}

export function groupsOf(
  entries: Entry[],
  lane: Lane,
  { by, unit }: Pick<GalleryState, 'by' | 'unit'>
): Group[] {
  const inLane = entries.filter((entry) => laneOf(entry) === lane && (entry[unit] ?? 0) > 0);
  // Sources switch different things, which our three classes would blur.
  const ownWords = lane === 'published' && by === 'mitigations';
  const found = groups(inLane, (entry) =>
    ownWords ? (entry.citation?.mitigations ?? UNKNOWN) : entry[by]
  ).map(([value, entries]) => groupOf(value, entries, lane, unit));
  if (hasNaturalOrder(by) && !ownWords)
    return found.sort((a, b) => compareValues(by, a.value, b.value));
  const cost = ({ spread }: Group) => (lane === 'measured' ? spread.median : spread.min);
  return sort(found, ({ value }) => value === UNKNOWN, cost);
}
