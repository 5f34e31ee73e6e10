/** "Did the upgrade make it slower?", for one machine or several. `results compare --json` prints it. */
import { isUndisturbed } from '../../result/contradictions.ts';
import { geometricMean, headlineIn, probeChanges } from '../../cost/change.ts';
import { EVERYDAY } from '../../cost/operations.ts';
import { differences, judgedIn } from '../comparison.ts';
import { HEADLINE, headlineOf } from '../../result/headline.ts';
import type { Result } from '../../result/schema.ts';
import { isWhole, matchRuns, nameOf, type Match } from './matching.ts';
import { failing, judgeOperations, judgeWorkload, OUTCOMES, type Verdict } from './verdict.ts';
import { workloadChange, type Workload } from './workload.ts';

/** The everyday operations are judged, unless this names a workload or the null call alone. */
interface Gate {
  failAbovePercent?: number;
  workload?: Workload;
  nullCallOnly?: boolean;
}

export type MachineComparison = ReturnType<typeof compareMachine>;
export type Comparison = ReturnType<typeof compareRuns>;

function factsThatDiffer({ before, after }: Match) {
  const { different, reports } = differences([...before, ...after]);
  const said = (values: (string | null)[]) =>
    [...new Set(values.map((value) => value ?? 'unknown'))].join(' or ');
  return [...different, ...reports]
    .filter(({ label }) => label !== 'Core clock')
    .map(({ label, values }) => ({
      fact: label,
      before: said(values.slice(0, before.length)),
      after: said(values.slice(before.length))
    }));
}

const clockOf = (results: Result[]) =>
  geometricMean(results.map(headlineOf).map(({ cycles, ns }) => (cycles ?? 0) / ns));

function compareMachine(match: Match, gate: Gate, comparisons: number) {
  const [before, after] = [match.before.filter(isUndisturbed), match.after.filter(isUndisturbed)];
  const unit = judgedIn([...before, ...after], 'ns');
  const probes = probeChanges(before, after, { unit, comparisons });
  const headline = headlineIn(probes) ?? null;
  const workload = gate.workload && workloadChange(gate.workload, { before, after }, comparisons);
  const judged = probes.filter(({ probe }) =>
    gate.nullCallOnly ? probe === HEADLINE : !workload && EVERYDAY.has(probe)
  );
  const allowed = 1 + (gate.failAbovePercent ?? 0) / 100;

  function judge(): Verdict {
    const side = before.length ? 'after' : 'before';
    if (!isWhole({ before, after }))
      return [
        'cannot tell',
        `Every run ${side} was disturbed. Measure again with --until-quiet 60.`
      ];
    if (!headline)
      return ['cannot tell', 'The sides’ methods cannot be compared. Use one syscost for both.'];
    return workload ? judgeWorkload(workload, allowed) : judgeOperations(judged, allowed);
  }

  const [verdict, reason] = judge();
  const disturbed = match.before.length + match.after.length - before.length - after.length;
  return {
    name: nameOf(match),
    verdict,
    reason,
    runs: { before: before.length, after: after.length, disturbed },
    judged: judged.map(({ probe }) => probe),
    failed: failing(judged, allowed).map(({ probe }) => probe),
    workload: workload ?? null,
    headline,
    probes,
    clockGhz:
      headline?.unit === 'cycles' ? { before: clockOf(before), after: clockOf(after) } : null,
    differences: factsThatDiffer(match)
  };
}

export function compareRuns(runs: Match, gate: Gate = {}) {
  const { by, groups } = matchRuns(runs);
  const matches = groups.filter(isWhole);
  const machines = matches
    .map((match) => compareMachine(match, gate, matches.length))
    .sort((a, b) => a.name.localeCompare(b.name, 'en', { numeric: true }));
  return {
    verdict:
      OUTCOMES.find((worst) => machines.some(({ verdict }) => verdict === worst)) ?? 'cannot tell',
    failAbovePercent: gate.failAbovePercent ?? 0,
    nullCallOnly: gate.nullCallOnly ?? false,
    matchedBy: by,
    machines,
    unmatched: groups
      .filter((group) => !isWhole(group))
      .map((group) => ({ name: nameOf(group), side: group.before.length ? 'before' : 'after' }))
  };
}
