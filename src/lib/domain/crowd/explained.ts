/** Runs by cause, with whatever the gallery and the other runs can add to the explanation. */
import { byCause } from '../cost/by-cause.ts';
import { packShares, type CausesById } from '../cost/causes.ts';
import { operationEvidence } from '../cost/operation-evidence.ts';
import { OPERATIONS } from '../cost/operations.ts';
import type { BareRun, Reference } from '../cost/reference.ts';
import { describeMachine } from '../machine/machine.ts';
import { mitigationsNamed } from '../machine/mitigations.ts';
import type { Result, Run } from '../result/schema.ts';
import { TRACED_OPERATIONS, tracedTiming } from '../cost/traced-operations.ts';
import { countsInCrowd, isOff } from './crowd.ts';
import { runningIn, witnessFinder } from './siblings.ts';
import { summarise, type Summary } from './summary.ts';

/** Whether a run's null call passes through no mitigation of any weight. */
export const isBare = (row: Summary): boolean =>
  countsInCrowd(row) &&
  row.arch === 'x86_64' &&
  row.cycles !== null &&
  row.mitigations !== 'unknown' &&
  mitigationsNamed(runningIn(row)).every(({ slight }) => slight);

export const bareRun = (row: Summary, result: Result): BareRun => ({
  machine: row.machine,
  kin: row.kin,
  cpu: row.microarchitecture ?? row.cpuName,
  isOff: isOff(row),
  cycles: Object.fromEntries(
    Object.keys({ ...OPERATIONS, ...TRACED_OPERATIONS }).flatMap((id) => {
      const timing = tracedTiming(result, id);
      return timing ? [[id, Math.round(timing.cycles)]] : [];
    })
  )
});

/** Each run's causes, by id. Any of the runs, or of the gallery's rows, may be another's witness. */
export function causesOf(runs: Run[], gallery: Summary[], reference: Reference): CausesById {
  const rows = new Map(runs.map((run) => [run.id, summarise(run)]));
  for (const row of gallery) rows.set(row.id, row);
  const rowOf = (id: string) => rows.get(id) as Summary;
  const witnessesFor = witnessFinder([...rows.values()]);
  const given = runs.flatMap(({ id, result }) =>
    isBare(rowOf(id)) ? bareRun(rowOf(id), result) : []
  );
  const bare = [...given, ...reference.bare];

  const entries = runs.map(({ id, result }) => {
    const { kin } = rowOf(id);
    const witnesses = witnessesFor(rowOf(id));
    // Only a run that may witness the null call may witness the other operations.
    const [off] = witnesses.flatMap(({ machine, evidence, isOff }) => {
      const run = bare.find((it) => isOff && it.isOff && it.machine === machine && it.kin === kin);
      return run ? { evidence, cycles: run.cycles } : [];
    });
    const causes = {
      ...byCause(result, witnesses, reference),
      evidence: operationEvidence(result, reference, off),
      machine: describeMachine(result.machine)
    };
    return [id, causes] as const;
  });
  return Object.fromEntries(entries);
}

/** The rows, each with its null call's shares by cause. `runs` holds the run of every row. */
export function withCauses(rows: Summary[], runs: Run[], reference: Reference): Summary[] {
  const resultOf = new Map(runs.map(({ id, result }) => [id, result]));
  const witnessesFor = witnessFinder(rows);
  return rows.map((row) => ({
    ...row,
    causes: packShares(byCause(resultOf.get(row.id) as Result, witnessesFor(row), reference))
  }));
}
