/** The figures that an estimate borrows. crowd/reference.ts derives them from results/. */
import { extent, median } from 'd3-array';
import { compareVersions, kernelSeries } from '../machine/versions.ts';

export interface Core {
  vendor: string | null;
  microarchitecture: string | null;
  cpu: string | null;
}

/** What the kernel executes in one operation, with mitigations off. */
export interface Counts {
  returns: number;
  /** Indirect calls and jumps. */
  branches: number;
}

/** A run whose null call passes through no mitigation of any weight. */
export interface BareRun {
  machine: string;
  kin: string;
  cpu: string;
  isOff: boolean;
  /** By probe, for the everyday operations that it measured. */
  cycles: Record<string, number>;
}

export interface Reference {
  /** Published cycles on x86: `syscall` with `sysret`, and the two CR3 writes of PTI. */
  prices: (Core & { source: string; switch: number; pti: number | null })[];
  /** A null call that runs no mitigation of any weight, less its mode switch, in cycles. */
  kernelCode: { machine: string; kernel: string; cycles: number }[];
  /** The returns in a traced null call, oldest kernel first. */
  returns: { kernel: string; count: number }[];
  /** By probe, for the operations that are traced. */
  counts: Record<string, Counts>;
  bare: BareRun[];
}

/** With this, a call is divided only as far as its own run allows. */
export const NO_REFERENCE: Reference = {
  prices: [],
  kernelCode: [],
  returns: [],
  counts: {},
  bare: []
};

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

/** The range holds every one of `all`, with leeway. */
function spanning(value: number, all: number[]): Span {
  const [low = 0, high = 0] = extent(all);
  return { value, low: low / LEEWAY, high: high * LEEWAY };
}

const isServer = ({ cpu }: Core) => /Xeon|EPYC/.test(cpu ?? '');

/** Uses the same microarchitecture's price, or else the vendor's. An unknown core gets null. */
export function publishedPrice(what: 'switch' | 'pti', core: Core, prices: Reference['prices']) {
  const vendors = prices.filter((row) => row.vendor === core.vendor && row[what] !== null);
  const same = vendors.filter((row) => row.microarchitecture === core.microarchitecture);
  const alike = same.filter((row) => isServer(row) === isServer(core));
  const costs = [alike, same, vendors]
    .find((some) => some.length > 0)
    ?.map((row) => row[what] ?? 0);
  if (!costs || !core.microarchitecture) return null;
  return {
    ...spanning(median(costs) ?? 0, costs),
    evidence: same.length > 0 ? ('published' as const) : ('borrowed' as const)
  };
}

/** Falls back on the next newer series. Kernels grow, so that choice blames mitigations least. */
export function nearestKernelCode(release: string | null, { kernelCode }: Reference) {
  const all = kernelCode.map(({ kernel }) => kernel).sort(compareVersions);
  const newer = all.find((each) => release && compareVersions(each, kernelSeries(release)) >= 0);
  return kernelCode.filter(({ kernel }) => kernel === (newer ?? all.at(-1)));
}

/** The nearest kernel's samples give the figure. They are few, so the range comes from every kernel's. */
export function kernelCodeOn(release: string | null, reference: Reference): Span | null {
  const value = median(nearestKernelCode(release, reference), ({ cycles }) => cycles);
  const all = reference.kernelCode.map(({ cycles }) => cycles);
  return value === undefined ? null : spanning(value, all);
}

export function returnsOn(release: string | null, { returns }: Reference): number | null {
  const older = returns.findLast(({ kernel }) => compareVersions(kernel, release ?? '') <= 0);
  return (older ?? returns[0])?.count ?? null;
}
