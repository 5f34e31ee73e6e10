/** The cost of a call on one machine across kernel versions, and what an upgrade did to it. */
import { cross, greatest, median, sort } from 'd3-array';
import { isReallyMore } from '../../cost/difference.ts';
import { counted, formatShare, type TimeUnit } from '../../text/units.ts';
import { setsOf, standsForCpu } from '../crowd.ts';
import { isArm, type Entry } from './entries.ts';
import { isNullCall } from './ranking.ts';

export interface KernelLine extends Pick<Entry, 'source' | 'cpu' | 'core' | 'study'> {
  isArm: boolean;
  unit: TimeUnit;
  /** The median cost on each kernel series, oldest first. */
  costs: Record<string, number>;
}

type Costs = Pick<KernelLine, 'costs'>;
export type Upgrade = [from: string, to: string];

/** Counts releases, which come at a steady pace. A major version has 20 of them, and 4 had 21. */
export function releaseNumber(series: string): number {
  const [major = 0, minor = 0] = series.split('.').map(Number);
  return major * 20 + minor + Number(major > 4);
}

/** Cycles are preferred, because the clock of a core drifts between one boot and the next. */
function lineOf(alike: Entry[]): KernelLine {
  const { source, cpu, core, study, arch } = alike[0] as Entry;
  const unit = alike.every(({ cycles }) => cycles) ? 'cycles' : 'ns';
  const inOrder = sort(alike, ({ kernel }) => releaseNumber(kernel));
  const costs = setsOf(inOrder, ({ kernel }) => kernel).map((same) => [
    same[0]?.kernel,
    median(same, (entry) => entry[unit])
  ]);
  return { source, cpu, core, study, isArm: isArm(arch), unit, costs: Object.fromEntries(costs) };
}

export const kernelsOf = (lines: Costs[]): string[] =>
  sort(new Set(lines.flatMap(({ costs }) => Object.keys(costs))), releaseNumber);

/** A line for each machine with several kernels, in the conditions that it kept over most of them. */
export function kernelLines(entries: Entry[]): KernelLine[] {
  const usable = entries.filter(
    (entry) => standsForCpu(entry) && isNullCall(entry) && /^\d+\.\d+$/.test(entry.kernel)
  );
  return setsOf(usable, ({ machine }) => machine)
    .filter((own) => own.some(({ kernel }) => kernel !== own[0]?.kernel))
    .flatMap((own) => {
      const lines = setsOf(own, ({ conditions }) => conditions).map(lineOf);
      return greatest(lines, (line) => kernelsOf([line]).length) ?? [];
    })
    .filter((line) => kernelsOf([line]).length > 1);
}

/** The later cost over the earlier, for each line that has both kernels. */
export const ratiosOver = (lines: Costs[], [from, to]: Upgrade): number[] =>
  lines.flatMap(({ costs }) => (costs[from] && costs[to] ? costs[to] / costs[from] : []));

/** The upgrade with most evidence: machines times releases. Its outcome plays no part in the choice. */
export function bestKnownUpgrade(lines: Costs[]): Upgrade | undefined {
  const kernels = kernelsOf(lines);
  const evidence = ([from, to]: Upgrade) =>
    ratiosOver(lines, [from, to]).length * (releaseNumber(to) - releaseNumber(from));
  const best = greatest(cross(kernels, kernels), evidence);
  return best && evidence(best) > 0 ? best : undefined;
}

export function typicalChange(ratios: number[]): string {
  const ratio = median(ratios) ?? 1;
  return `${ratio < 1 ? '−' : '+'}${formatShare(Math.abs(ratio - 1))}`;
}

export const linesOver = <Line extends Costs>(lines: Line[], upgrade: Upgrade): Line[] =>
  lines.filter((line) => ratiosOver([line], upgrade).length > 0);

/** Who timed these lines: "Texas Instruments", or "syscost" for runs. */
export const timersOf = (lines: KernelLine[]): string[] => [
  ...new Set(lines.map(({ study }) => study.replace(/ \d{4}$/, '') || 'syscost'))
];

export const machinesOf = (lines: KernelLine[]): string =>
  counted(lines.length, lines.every((line) => line.isArm) ? 'Arm machine' : 'machine');

/** Completes "a call …": "got slower on 9 of 11 Arm machines and faster on 1 (median +21%)". */
export function upgradeEffect(lines: KernelLine[], upgrade: Upgrade): string {
  const both = linesOver(lines, upgrade);
  if (both.length === 0) return 'has not been compared on any one machine';
  const ratios = ratiosOver(both, upgrade);
  const machines = machinesOf(both);
  const moves = [
    { way: 'slower', count: ratios.filter(isReallyMore).length },
    { way: 'faster', count: ratios.filter((ratio) => isReallyMore(1 / ratio)).length }
  ];
  const [most, rest] = sort(moves, ({ count }) => -count);
  if (!most?.count) return `cost about the same on ${machines}`;
  const others = rest?.count ? ` and ${rest.way} on ${rest.count}` : '';
  return `got ${most.way} on ${most.count} of ${machines}${others} (median ${typicalChange(ratios)})`;
}
