/** Two to six runs side by side. The first is the baseline. */
import { FALSE_ALARMS, probeChange } from '../cost/change.ts';
import { listed } from '../text/words.ts';
import { greatestIndex, leastIndex } from 'd3-array';
import { gapWords } from '../cost/difference.ts';
import { describeMachine } from '../machine/machine.ts';
import { activeMitigations } from '../machine/mitigations.ts';
import { isUndisturbed } from '../result/contradictions.ts';
import { hasCycles } from '../result/cycles.ts';
import { formatShare, type TimeUnit } from '../text/units.ts';
import { HEADLINE, headlineOf } from '../result/headline.ts';
import type { Result } from '../result/schema.ts';
import { machineFacts, qualityFacts, type Facts } from './facts.ts';

export const letter = (index: number): string => String.fromCharCode(65 + index);

/** A cloud's "AMD EPYC" may be any generation, so the name alone does not tell CPUs apart. */
export function cpuKey({ machine }: Result): string {
  const { cpuName, microarchitecture } = describeMachine(machine);
  return `${cpuName} ${microarchitecture}`;
}

const varies = (results: Result[], read: (result: Result) => unknown) =>
  new Set(results.map(read)).size > 1;

const running = ({ machine }: Result) =>
  activeMitigations(machine)
    .map(({ id }) => id)
    .join();

/**
 * The unit of every ratio, and of whether it is noise. One kind of CPU is judged in cycles, since
 * its clock wanders from run to run; between two kinds the clock is part of the difference.
 */
export function judgedIn(results: Result[], wanted: TimeUnit): TimeUnit {
  if (!results.every(hasCycles)) return 'ns';
  return varies(results, cpuKey) ? wanted : 'cycles';
}

export function headlineFinding(results: Result[], unit: TimeUnit): string {
  const judged = judgedIn(results, unit);
  const [low = 0, high = 0] = [leastIndex, greatestIndex].map((pick) =>
    pick(results, (result) => headlineOf(result)[judged])
  );
  const [first, second] = results.length === 2 || low === high ? [0, 1] : [low, high];
  const [base, other] = [results[first], results[second]];
  const change = base && other && probeChange(HEADLINE, [base], [other], judged, FALSE_ALARMS / 2);
  if (!change) return 'These runs were measured in ways that cannot be compared';

  const [name, baseName] = [letter(second), letter(first)];
  const gap = change.verdict === 'same' ? 'about the same as' : gapWords(change.ratio);
  const finding = `A system call on ${name} costs ${gap} on ${baseName}${change.unit === 'cycles' ? ', in cycles' : ''}`;
  const clock = change.ratio / (headlineOf(other).ns / headlineOf(base).ns);
  if (change.unit === 'ns' || varies(results, cpuKey) || Math.abs(clock - 1) < change.error)
    return finding;
  return `${finding}; ${name}’s clock ran ${formatShare(Math.abs(clock - 1))} ${clock > 1 ? 'faster' : 'slower'}`;
}

/** Why a gap may not mean what it seems to. */
export function cautions(results: Result[]): string[] {
  const factors: Record<string, (result: Result) => unknown> = {
    CPU: cpuKey,
    kernel: ({ machine }) => machine.kernel.release,
    environment: ({ machine }) => describeMachine(machine).environment,
    'the mitigations running': running
  };
  const differing = Object.entries(factors).flatMap(([name, read]) =>
    varies(results, read) ? name : []
  );
  const disturbed = results.flatMap((result, index) =>
    isUndisturbed(result) ? [] : letter(index)
  );
  return [
    differing.length > 1 &&
      `These runs differ in ${listed(differing)}, so a gap cannot be put down to one thing.`,
    disturbed.length > 0 &&
      `${listed(disturbed)} ${disturbed.length > 1 ? 'were' : 'was'} disturbed, and may read high.`,
    varies(results, ({ method }) => method) &&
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

const QUALITIES_COMPARED = ['Core clock', 'File system', 'Built with', 'Benchmark'];

export function differences(results: Result[]) {
  const facts = rowsOf(
    results.map((result) => {
      const quality = qualityFacts(result);
      const compared = QUALITIES_COMPARED.map((label) => [label, quality[label]]);
      return { ...machineFacts(result), ...Object.fromEntries(compared) };
    })
  );
  return {
    different: facts.filter(differs),
    // Two CPUs with the same boot setting may still run different mitigations.
    same: facts
      .filter((row) => !differs(row) && row.values[0] !== null)
      .filter(({ label }) => label !== 'Mitigations' || !varies(results, running)),
    reports: rowsOf(results.map(({ machine }) => machine.kernel.vulnerabilities ?? {})).filter(
      differs
    )
  };
}
