import { formatNumber, formatShare, roughly, withUnit } from '../text/units.ts';

/**
 * The folklore says 50,000 calls a second a core is worth a look and 200,000 is serious. At a
 * microsecond a call those are these shares of a core, which carry over to any machine.
 */
export const RULES_OF_THUMB = [
  { name: 'worth a look', share: 0.05 },
  { name: 'serious', share: 0.2 }
] as const;

/** The share of one core that calls of `ns` each take. Above 1, it takes several cores. */
export const coreShare = (callsPerSecond: number, ns: number) => (callsPerSecond * ns) / 1e9;

/** The calls a second, at `ns` each, that take this share of a core: by default, enough to care. */
export const rateToCare = (ns: number, share: number = RULES_OF_THUMB[0].share) =>
  roughly((share * 1e9) / ns);

export const coresPhrase = (share: number) =>
  share > 1.05 ? withUnit(formatNumber(share), 'cores') : `${formatShare(share)} of a core`;

/** Judges a rate against the rounded thresholds, so that the verdict agrees with those shown. */
export const concernAt = (callsPerSecond: number, ns: number): string =>
  RULES_OF_THUMB.findLast(({ share }) => callsPerSecond >= rateToCare(ns, share))?.name ?? 'small';
