/** The numbers to carry away: medians over current CPUs, rounded so that they can be remembered. */
import { median } from 'd3-array';
import { HEADLINE } from '../result/headline.ts';
import type { Run } from '../result/schema.ts';
import { narrowed } from './typical.ts';

/** Designed since Meltdown, and so spared page-table isolation. */
export const isCurrent = ({ result }: Run): boolean =>
  !/^(Mitigation|Vulnerable)/.test(result.machine.kernel.vulnerabilities?.meltdown ?? '');

/** One significant figure, or two where one would move it by over 15%. */
export function memorable(value: number): number {
  const round = Number(value.toPrecision(1));
  return Math.abs(round / value - 1) <= 0.15 ? round : Number(value.toPrecision(2));
}

/** Of the runs that have the probe, the current CPUs; older ones only if there is nothing else. */
export const typicalRuns = (cpus: Run[], probe: string = HEADLINE): Run[] =>
  narrowed(
    cpus.filter(({ result }) => result.probes[probe]),
    [isCurrent]
  );

export function typicalNs(cpus: Run[], probe: string = HEADLINE): number | null {
  const middle = median(typicalRuns(cpus, probe), ({ result }) => result.probes[probe]?.ns);
  return middle ? memorable(middle) : null;
}
