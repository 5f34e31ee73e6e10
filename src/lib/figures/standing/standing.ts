import { median, quantile } from 'd3-array';
import { comparedWith, isReallyDifferent } from '$lib/domain/cost/difference.ts';
import { countsInCrowd, oneRunPerMachine } from '$lib/domain/crowd/crowd.ts';
import { UNKNOWN } from '$lib/domain/crowd/listing/dimensions.ts';
import type { Entry } from '$lib/domain/crowd/listing/entries.ts';
import type { Rank } from '$lib/domain/crowd/listing/ranking.ts';
import { counted, formatShare, formatTime } from '$lib/domain/text/units.ts';

/** Below this many machines a median says little, and the title says so. */
const ENOUGH_MACHINES = 5;

/** Other machines with its CPU and the same mitigations running, whatever their boot settings. */
const peersOf = (own: Entry, entries: Entry[]): Entry[] =>
  oneRunPerMachine(
    entries.filter(
      (other) =>
        other.core === own.core &&
        other.running === own.running &&
        other.running !== UNKNOWN &&
        other.machine !== own.machine &&
        other.source === 'measured' &&
        countsInCrowd(other)
    )
  );

/** Completes "180 ns …". */
function amongPeers({ core, cycles, ...own }: Entry, machines: Entry[]): string | null {
  const [ns, costs] = [own.ns ?? 0, machines.map((peer) => peer.ns ?? 0)];
  const [count, usual] = [costs.length, median(costs)];
  if (!usual) return null;
  const [p25 = 0, p75 = 0] = [quantile(costs, 0.25), quantile(costs, 0.75)];
  const peers = `${count > 1 ? `${core} machines` : `other ${core}`} with the same mitigations running`;
  const usualCycles = median(machines, (peer) => peer.cycles);
  if (
    isReallyDifferent(ns / usual) &&
    cycles &&
    usualCycles &&
    !isReallyDifferent(cycles / usualCycles)
  )
    return `is, counted in cycles, typical of ${core} with the same mitigations running`;
  if (count < ENOUGH_MACHINES)
    return `is ${comparedWith(ns / usual)} on the ${count > 1 ? 'few other' : 'one'} ${peers}`;
  // Among near-identical machines a rank is noise.
  if (!isReallyDifferent(ns / usual) || (ns >= p25 && ns <= p75)) return `is typical of ${peers}`;
  const share = costs.filter((other) => (ns < usual ? other > ns : other < ns)).length / count;
  const some = share === 1 ? 'all other' : `${formatShare(Math.min(share, 0.99))} of`;
  return `is ${ns < usual ? 'faster' : 'slower'} than ${some} ${peers}`;
}

function amongCpus(ns: number, others: Rank[]): string {
  if (others.length === 0) return 'has no other CPU here to stand beside';
  const slower = others.filter(({ cost }) => cost > ns).length;
  if (slower === others.length) return 'is faster than every other CPU here';
  if (slower === 0) return 'is slower than every other CPU here';
  return `is faster than ${counted(slower, 'other CPU')} here, and slower than the rest`;
}

export function standingTitle(own: Entry, entries: Entry[], ranks: Rank[]): string {
  const ns = own.ns ?? 0;
  if (own.environment === 'sandbox' || (own.under && own.under !== 'nothing'))
    return `${formatTime(ns)} is the cost under ${own.under ?? 'a sandbox'}, not the CPU’s own`;
  const others = ranks.filter(({ entry }) => entry.core !== own.core);
  return `${formatTime(ns)} ${amongPeers(own, peersOf(own, entries)) ?? amongCpus(ns, others)}`;
}
