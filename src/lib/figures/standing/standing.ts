import { isReallyDifferent } from '$lib/domain/cost/difference.ts';
import { ENOUGH_MACHINES, isOff, spreadOf } from '$lib/domain/crowd/crowd.ts';
import { formatCost, formatShare, type TimeUnit } from '$lib/domain/text/units.ts';
import { chartLane } from '$lib/pages/gallery/overview/chart.ts';
import { UNKNOWN, valuePhrase, type Dimension } from '$lib/domain/crowd/listing/dimensions.ts';
import type { Entry } from '$lib/domain/crowd/listing/entries.ts';
import { groupOf, laneOf, type Lane } from '$lib/domain/crowd/listing/groups.ts';
import { DEFAULT_STATE } from '$lib/pages/gallery/browse/state.ts';
import { counted } from '$lib/domain/crowd/words.ts';

/** Completes "180 ns …". Null where there are too few machines to say. */
export function rankAmong(
  cost: number,
  costs: number[],
  unit: TimeUnit,
  noun = 'machine'
): string | null {
  const spread = spreadOf(costs);
  if (!spread || spread.count < ENOUGH_MACHINES) return null;
  const share = (isBeaten: (other: number) => boolean) => {
    const beaten = costs.filter(isBeaten).length / costs.length;
    return beaten === 1 ? 'all' : `${formatShare(Math.min(beaten, 0.99))} of`;
  };
  const among = counted(spread.count, noun);
  // Among near-identical machines a rank is noise.
  const isNear = !isReallyDifferent(cost / spread.median);
  if (isNear || (cost >= spread.p25 && cost <= spread.p75)) {
    return `is typical: the median is ${formatCost(spread.median, unit)} for ${among}`;
  }
  return cost < spread.median
    ? `is cheaper than ${share((other) => other > cost)} ${among}`
    : `is dearer than ${share((other) => other < cost)} ${among}`;
}

/** From the most alike to anyone at all. */
const CIRCLES: Dimension[][] = [
  ['microarchitecture', 'mitigations', 'environment'],
  ['microarchitecture', 'mitigations'],
  ['vendor'],
  []
];

/** Ever wider circles around a run; one that adds nobody is left out. */
function circlesAround(own: Entry, others: Entry[], lane: Lane) {
  const candidates = others.filter(
    (entry) =>
      laneOf(entry) === lane &&
      entry.ns !== null &&
      entry.environment !== 'sandbox' &&
      (lane !== 'measured' || isOff(entry) === isOff(own))
  );
  return CIRCLES.filter((shared) => shared.every((dimension) => own[dimension] !== UNKNOWN))
    .flatMap((shared) => {
      const alike = candidates.filter((entry) =>
        shared.every((dimension) => entry[dimension] === own[dimension])
      );
      if (alike.length === 0) return [];
      const label = shared
        .map((dimension) => valuePhrase(dimension, own[dimension]).replace(/^a /, ''))
        .join(', ');
      const filters = Object.fromEntries(shared.map((dimension) => [dimension, [own[dimension]]]));
      const name = label || (lane === 'measured' ? 'All machines' : 'All figures');
      const spansCpus = !shared.includes('microarchitecture');
      return {
        ...groupOf(`${lane}:${name}`, alike, lane, 'ns', spansCpus),
        name,
        label,
        view: { ...(isOff(own) && { mitigations: ['off'] }), ...filters, source: [lane] }
      };
    })
    .filter(({ members }, index, all) => members.length > (all[index - 1]?.members.length ?? 0));
}

/** Among other machines; published figures help out while those are too few. */
export function standingOf(own: Entry, entries: Entry[]) {
  const ns = own.ns as number;
  const others = entries.filter((entry) => entry.machine !== own.machine);
  const measured = circlesAround(own, others, 'measured');
  const closest = measured.find(({ members }) => members.length >= ENOUGH_MACHINES);
  const circles = { measured, published: closest ? [] : circlesAround(own, others, 'published') };

  const lanes = (['measured', 'published'] as const)
    .map((lane) => {
      const drawn = chartLane(lane, circles[lane], CIRCLES.length, DEFAULT_STATE);
      return {
        ...drawn,
        rows: drawn.rows.map((row, index) => ({ ...row, label: circles[lane][index]?.name ?? '' }))
      };
    })
    .filter(({ rows }) => rows.length > 0);
  const costs = closest?.members.map((entry) => entry.ns as number) ?? [];
  const rank = rankAmong(ns, costs, 'ns', closest?.label ? 'similar machine' : 'other machine');
  const tooFew = measured.length ? 'Too few other machines are' : 'No other machine is';
  return {
    title: rank
      ? `${formatCost(ns, 'ns')} ${rank}`
      : `${tooFew} measured yet to say whether ${formatCost(ns, 'ns')} is normal`,
    lanes,
    /** The gallery's view of each row, by its value. */
    views: new Map([...measured, ...circles.published].map(({ value, view }) => [value, view]))
  };
}
