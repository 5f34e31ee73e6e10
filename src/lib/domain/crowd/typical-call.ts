/** The numbers to carry away: medians over current CPUs, rounded so that they can be remembered. */
import { median } from 'd3-array';
import { HEADLINE } from '../result/headline.ts';
import type { Run } from '../result/schema.ts';
import { narrowed } from './typical.ts';

/** Designed since Meltdown, and so spared page-table isolation. */
export const isCurrent = ({ result }: Run): boolean =>
  !/^(Mitigation|Vulnerable)/.test(result.machine.kernel.vulnerabilities?.meltdown ?? '');

/** One significant figure, or two if the first is a 1: no rounding moves it by over a fifth. */
export const memorable = (value: number): number =>
  Number(value.toPrecision(value.toExponential().startsWith('1') ? 2 : 1));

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
