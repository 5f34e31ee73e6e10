/** The first answer to the gallery's title: a row a vendor, with its microarchitectures in order. */
import { groups, sort } from 'd3-array';
import { ENOUGH_MACHINES, evenSample } from '$lib/domain/crowd/crowd.ts';
import { DEFAULT_STATE } from '../browse/state.ts';
import { UNKNOWN } from '$lib/domain/crowd/listing/dimensions.ts';
import type { Entry } from '$lib/domain/crowd/listing/entries.ts';
import { groupsOf, shownRange, type Group, type Lane } from '$lib/domain/crowd/listing/groups.ts';
import { chartLane, type ChartLane } from '../overview/chart.ts';
import { costRange } from '$lib/domain/crowd/words.ts';

const MOST_VENDORS = 3;
const MOST_CORES = 20;
const OTHERS = 'Other vendors';
const BY_VENDOR = { ...DEFAULT_STATE, by: 'vendor' } as const;

export interface Core {
  name: string;
  cost: string;
  /** What narrows the gallery to it. */
  view: Partial<Record<'microarchitecture' | 'cpu', string[]>>;
}

export interface VendorAnswer {
  title: string;
  lanes: ChartLane[];
  /** By lane, then by the row's value. */
  cores: Record<string, Record<string, Core[]>>;
}

/** A null call, made straight to a kernel, that nobody doubts. */
const isComparable = ({ citation, environment, vendor }: Entry) =>
  vendor !== UNKNOWN && environment !== 'sandbox' && !citation?.heavier && !citation?.disputed;

/** The best known vendors first, and the rest as one. */
function vendorsOf(entries: Entry[], lane: Lane): Group[] {
  const all = sort(groupsOf(entries, lane, BY_VENDOR), ({ spread }) => -spread.count);
  if (all.length <= MOST_VENDORS + 1) return all;
  const rest = all.slice(MOST_VENDORS).flatMap((group) => group.entries);
  const together = groupsOf(rest, lane, { by: 'source', unit: 'ns' });
  return [...all.slice(0, MOST_VENDORS), ...together.map((all) => ({ ...all, value: OTHERS }))];
}

function coresOf({ value, entries }: Group, lane: Lane): Core[] {
  const cores = groups(entries, (entry) => entry.microarchitecture === UNKNOWN).flatMap(
    ([unnamed, same]) => {
      const by = unnamed ? 'cpu' : 'microarchitecture';
      return groupsOf(same, lane, { by, unit: 'ns' }).map((core) => {
        const { vendor } = core.members[0] as Entry;
        const needsVendor = value === OTHERS && !core.value.includes(vendor);
        const name = needsVendor ? `${vendor} ${core.value}` : core.value;
        return { name, range: shownRange(core, lane), view: { [by]: [core.value] } };
      });
    }
  );
  return evenSample(
    sort(cores, ({ range }) => range.min),
    MOST_CORES
  ).map(({ name, range, view }) => ({ name, view, cost: costRange(range, 'ns') }));
}

function titleOf(vendors: Group[], lane: Lane): string {
  const [first, second] = vendors as [Group, Group?];
  const cost = (group: Group) =>
    `${costRange(shownRange(group, lane), 'ns', ' to ')} on ${group.value}`;
  const subject = lane === 'measured' ? 'a syscall costs' : 'others have published';
  if (!second) return `So far, ${subject} ${cost(first)}`;
  const overlap = first.spread.min < second.spread.max && second.spread.min < first.spread.max;
  if (!overlap) return `So far, ${subject} ${cost(first)}, and ${cost(second)}`;
  const both = lane === 'measured' ? `, and ${cost(second)}` : ' alone';
  return `The vendor does not decide it: ${subject} ${cost(first)}${both}`;
}

export function byVendor(entries: Entry[]): VendorAnswer | null {
  const comparable = entries.filter(isComparable);
  const asShipped = comparable.filter((entry) => entry.mitigations !== 'off');
  const found = (['measured', 'published'] as const)
    .map((lane) => ({ lane, vendors: vendorsOf(asShipped, lane) }))
    .filter(({ vendors }) => vendors.length > 0);
  const telling =
    found.find(({ vendors }) => (vendors[1]?.spread.count ?? 0) >= ENOUGH_MACHINES) ?? found.at(-1);
  if (!telling) return null;
  return {
    title: titleOf(telling.vendors, telling.lane),
    lanes: found.map(({ lane, vendors }) => chartLane(lane, vendors, vendors.length, BY_VENDOR)),
    cores: Object.fromEntries(
      found.map(({ lane, vendors }) => [
        lane,
        Object.fromEntries(vendors.map((vendor) => [vendor.value, coresOf(vendor, lane)]))
      ])
    )
  };
}
