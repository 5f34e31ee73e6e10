import { formatCount, formatNumber, formatShare, withUnit } from '../text/units.ts';

/**
 * The folklore says 50,000 calls a second a core is worth a look and 200,000 is serious. At a
 * microsecond a call those are these shares of a core, which carry over to any machine.
 */
export const RULES_OF_THUMB = [
  { name: 'worth a look', share: 0.05, folklore: 50_000 },
  { name: 'serious', share: 0.2, folklore: 200_000 }
] as const;

export const BATCHES = [1, 2, 4, 8, 16, 32, 64, 128, 256];

/** The share of one core that calls of `ns` each take. Above 1, it takes several cores. */
export const coreShare = (callsPerSecond: number, ns: number) => (callsPerSecond * ns) / 1e9;

export const rateAt = (share: number, ns: number) => (share * 1e9) / ns;

/** Two significant digits, which is all that a rule of thumb or a slider deserves. */
export const roughly = (value: number) => Number(value.toPrecision(2));

export const formatCores = (share: number) =>
  share > 1.05 ? withUnit(formatNumber(share), 'cores') : formatShare(share);

export const coresPhrase = (share: number) =>
  share > 1.05 ? formatCores(share) : `${formatShare(share)} of a core`;

export function rateFinding(callsPerSecond: number, ns: number): string {
  const share = coreShare(callsPerSecond, ns);
  const verdict = RULES_OF_THUMB.findLast((rule) => share >= rule.share)?.name ?? 'a low floor';
  return `${formatCount(callsPerSecond)} calls a second cost at least ${coresPhrase(share)}: ${verdict}`;
}

/** Batching saves at least a null call for each call that it removes. The first in a batch waits for the last. */
export function batching(callsPerSecond: number, batch: number, ns: number) {
  return {
    savedShare: coreShare(callsPerSecond - callsPerSecond / batch, ns),
    waitNs: ((batch - 1) / callsPerSecond) * 1e9
  };
}
