/** Two to six runs side by side. The first is the baseline. */
import { probeChanges, type Change } from '../cost/change.ts';
import { listed } from '../text/lists.ts';
import { greatestIndex, leastIndex } from 'd3-array';
import { describeMachine } from '../machine/machine.ts';
import { formatShare, formatTime, type TimeUnit } from '../text/units.ts';
import { HEADLINE, headlineOf } from '../result/headline.ts';
import type { Result } from '../result/schema.ts';
import { machineFacts, qualityFacts, type Facts } from './facts.ts';
import { gapWords } from './words.ts';

export const letter = (index: number): string => String.fromCharCode(65 + index);

/**
 * `other` against `base`, by probe. One kind of CPU is judged in cycles whatever is shown, since
 * its clock wanders from run to run; between two kinds the clock is part of the difference.
 */
export function changesBetween(base: Result, other: Result, shown: TimeUnit): Map<string, Change> {
  const [first, second] = [base, other].map(({ machine }) => describeMachine(machine).cpuName);
  const changes = probeChanges([base], [other], { unit: first === second ? 'cycles' : shown });
  return new Map(changes.map((change) => [change.probe, change]));
}

export function headlineFinding(results: Result[], unit: TimeUnit): string {
  const [low = 0, high = 0] = [leastIndex, greatestIndex].map((pick) =>
    pick(results, (result) => headlineOf(result)[unit])
  );
  const [first, second] = results.length === 2 || low === high ? [0, 1] : [low, high];
  const [base, other] = [results[first], results[second]];
  const change = base && other && changesBetween(base, other, unit).get(HEADLINE);
  if (!change) return 'These runs were measured in ways that cannot be compared';

  const [name, baseName] = [letter(second), letter(first)];
  const gap = change.verdict === 'same' ? 'about the same as' : gapWords(change.ratio);
  const finding = `A syscall on ${name} costs ${gap} on ${baseName}${change.unit === 'cycles' ? ', in cycles' : ''}`;
  const clock = change.ratio / (headlineOf(other).ns / headlineOf(base).ns);
  if (unit === change.unit || Math.abs(clock - 1) < change.error) return finding;
  return `${finding}; ${name}’s clock ran ${formatShare(Math.abs(clock - 1))} ${clock > 1 ? 'faster' : 'slower'}`;
}

/** Why a gap may not mean what it seems to. */
export function cautions(results: Result[]): string[] {
  const machines = results.map(({ machine }) => describeMachine(machine));
  const factors = {
    CPU: 'cpuName',
    kernel: 'kernel',
    environment: 'environment',
    mitigations: 'mitigations'
  } as const;
  const differing = Object.entries(factors)
    .filter(([, field]) => new Set(machines.map((machine) => machine[field])).size > 1)
    .map(([name]) => name);
  const disturbed = results.flatMap(({ quality }, index) =>
    quality.disturbed ? letter(index) : []
  );
  return [
    differing.length > 1 &&
      `These runs differ in ${listed(differing)} at once, so a gap cannot be put down to any one.`,
    disturbed.length > 0 &&
      `${listed(disturbed)} ${disturbed.length > 1 ? 'were' : 'was'} disturbed, and may read high.`,
    new Set(results.map(({ method }) => method)).size > 1 &&
      'They were measured by different versions of the method.'
  ].filter((caution) => caution !== false);
}

export interface FactRow {
  label: string;
  values: (string | null)[];
}

function rowsOf(facts: Facts[]): FactRow[] {
  const labels = [...new Set(facts.flatMap(Object.keys))];
  return labels.map((label) => ({
    label,
    values: facts.map((each) => (Object.hasOwn(each, label) ? (each[label] ?? null) : null))
  }));
}

const differs = ({ values }: FactRow) => new Set(values).size > 1;

export function differences(results: Result[]) {
  const facts = rowsOf(
    results.map((result) => {
      const {
        Benchmark = null,
        'Built with': built = null,
        'Core clock': clock = null,
        'File system': files = null
      } = qualityFacts(result);
      return {
        ...machineFacts(result),
        'Core clock': clock,
        'File system': files,
        'Built with': built,
        Benchmark
      };
    })
  );
  return {
    different: facts.filter(differs),
    same: facts.filter((row) => !differs(row) && row.values[0] !== null),
    reports: rowsOf(results.map(({ machine }) => machine.kernel.vulnerabilities ?? {})).filter(
      differs
    )
  };
}

/** What the gap in the null call comes to at a rate. `share` is of one core, and may exceed 1. */
export function gapAtRate(before: Result, after: Result, callsPerSecond: number) {
  const [a, b] = [headlineOf(before), headlineOf(after)];
  const ns = Math.abs(b.ns - a.ns);
  return {
    perCall: `${formatTime(ns)} ${b.ns < a.ns ? 'less' : 'more'}`,
    share: (ns * callsPerSecond) / 1e9,
    isNoise: changesBetween(before, after, 'ns').get(HEADLINE)?.verdict === 'same'
  };
}
