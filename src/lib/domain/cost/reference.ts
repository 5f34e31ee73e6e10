/** The figures that a machine's own cannot supply. `npm run reference` cuts them from results/. */
import { extent, median } from 'd3-array';
import { compareVersions, kernelSeries } from '../machine/versions.ts';
import cut from './reference.json' with { type: 'json' };

export interface Core {
  vendor: string | null;
  microarchitecture: string | null;
  cpu: string | null;
}

export interface Reference {
  /** Published cycles on x86: `syscall` with `sysret`, and the two CR3 writes of PTI. */
  prices: (Core & { source: string; switch: number; pti: number | null })[];
  /** A null call that runs no mitigation of any weight, less its mode switch, in cycles. */
  kernelCode: { source: string; machine: string; kernel: string; cycles: number }[];
  /** The returns in a traced null call, oldest kernel first. */
  returns: { kernel: string; count: number }[];
}

export const REFERENCE: Reference = cut;

/** Cycles, or nanoseconds for a run that has none. */
export interface Span {
  value: number;
  low: number;
  high: number;
}

/** Published cycles are often the time-stamp counter's, and a core's clock can be this far from it. */
export const LEEWAY = 1.25;

export const within = (value: number, factor: number): Span => ({
  value,
  low: value / factor,
  high: value * factor
});

const isServer = ({ cpu }: Core) => /Xeon|EPYC/.test(cpu ?? '');

/** That of the same microarchitecture, else of the vendor's others. A core without a name has none. */
export function publishedPrice(what: 'switch' | 'pti', core: Core, prices: Reference['prices']) {
  const vendors = prices.filter((row) => row.vendor === core.vendor && row[what] !== null);
  const same = vendors.filter((row) => row.microarchitecture === core.microarchitecture);
  const alike = same.filter((row) => isServer(row) === isServer(core));
  const rows = [alike, same, vendors].find((some) => some.length > 0);
  if (!rows || !core.microarchitecture) return null;
  const [low = 0, high = 0] = extent(rows, (row) => row[what] ?? 0);
  return {
    value: median(rows, (row) => row[what]) ?? 0,
    low: low / LEEWAY,
    high: high * LEEWAY,
    evidence: same.length > 0 ? ('published' as const) : ('borrowed' as const)
  };
}

/** On this kernel series, else the next newer one: kernels grow, so that blames mitigations least. */
export function kernelCodeOn(release: string | null, { kernelCode }: Reference): number | null {
  const all = kernelCode.map(({ kernel }) => kernel).sort(compareVersions);
  const newer = all.find((each) => release && compareVersions(each, kernelSeries(release)) >= 0);
  const samples = kernelCode.filter(({ kernel }) => kernel === (newer ?? all.at(-1)));
  return median(samples, ({ cycles }) => cycles) ?? null;
}

export function returnsOn(release: string | null, { returns }: Reference): number {
  const older = returns.findLast(({ kernel }) => compareVersions(kernel, release ?? '') <= 0);
  return (older ?? returns[0])?.count ?? 0;
}
