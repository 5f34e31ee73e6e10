import { HEADLINE } from '../result/headline.ts';
import { CATALOGUE } from '../result/probe-catalogue.ts';
import type { Result, Run } from '../result/schema.ts';
import { describeMachine, instanceTypeOf } from '../machine/machine.ts';
import { comparableAcrossMethods, NEWEST_METHOD } from '../result/methods.ts';
import type { Exposure } from '../machine/mitigations-exposure.ts';
import { customSwitches } from '../machine/mitigations-state.ts';
import { nullCallMitigations } from '../machine/mitigations.ts';
import { kinOf } from '../machine/machine-key.ts';
import { copiesAmong } from './crowd.ts';
import { sideOf } from './pairs.ts';
import { backwardsAmong, pairsAmong } from './sides.ts';
import { wipedNames } from '../cost/wipes.ts';

/** Why an undisturbed run enters no statistic. Each completes "It …". */
export const DOUBTS = {
  contradictory: 'is marked undisturbed, but its own figures say otherwise',
  backwards: 'is slower than its machine is with more mitigations',
  copy: 'has the same machine id, time and cost as a run on other hardware',
  method: 'was measured by a method whose figures do not compare with the rest',
  staged: 'was made to compare environments',
  abi: 'comes from a program built for another architecture than its kernel'
};
export type Doubt = keyof typeof DOUBTS;

/** One small row a run: enough to list, filter, pair and place it without fetching its file. */
export type Summary = Omit<ReturnType<typeof sideOf>, 'doubt'> &
  Pick<
    ReturnType<typeof describeMachine>,
    'arch' | 'vendor' | 'microarchitecture' | 'cpuName' | 'environment' | keyof Exposure
  > & {
    /** What its submitter called it, or a private run's label. */
    name: string | null;
    /** The cloud's instance type. */
    instance: string | null;
    method: number;
    /** In how many ways its setting is not the machine's plain one. */
    departures: number;
    doubt: Doubt | null;
    /** The tool that a staged run was put under, without its version. */
    under: string | null;
    /** What a call flushes, in words: "L1 data cache", "nothing". */
    wipes: string | null;
    /** The ids of the mitigations that its null call runs, with spaces between. */
    running: string;
    /** The same for runs of one CPU model and kernel, which may be siblings. */
    kin: string;
    /** Null until `withCauses` fills it in. Read it with `sharesByKind`. */
    causes: string | null;
    /** How many of the probes, sweeps and languages that the site draws it has. */
    measured: number;
    /** The id of the run on the other side of its mitigations pair. */
    pair: string | null;
    /** Whether the maintainer has put it, or its machine, on the front page. */
    pinned: 'run' | 'machine' | null;
  };

function departures({ machine, run }: Result): number {
  const { environment, cpu } = machine;
  const isSlowCore = cpu.core_type !== null && cpu.core_type !== 'performance';
  const layers = [environment.container, environment.seccomp_mode, run.guest, isSlowCore];
  return customSwitches(machine).length + layers.filter(Boolean).length;
}

export function summarise(run: Run): Summary {
  const { result } = run;
  const side = sideOf(run);
  const described = describeMachine(result.machine);
  const isComparable = comparableAcrossMethods(HEADLINE, [result.method, NEWEST_METHOD]);
  const known = [...CATALOGUE.keys()].filter((id) => result.probes[id] ?? result.sweeps[id]);
  const unfit = !isComparable ? 'method' : described.compat ? 'abi' : null;
  return {
    ...side,
    name: result.submission?.name ?? result.label ?? null,
    instance: instanceTypeOf(result),
    arch: described.arch,
    vendor: described.vendor,
    microarchitecture: described.microarchitecture,
    cpuName: described.cpuName,
    environment: described.environment,
    unprotected: described.unprotected,
    avoidable: described.avoidable,
    method: result.method,
    departures: departures(result),
    doubt: side.doubt ?? (result.run.under ? 'staged' : unfit),
    under: result.run.under?.split(' ')[0] ?? null,
    wipes: wipedNames(result),
    running: nullCallMitigations(result.machine)
      .map(({ id }) => id)
      .join(' '),
    kin: kinOf(result),
    causes: null,
    measured: known.length + Object.keys(result.runtimes ?? {}).length,
    pair: null,
    pinned: null
  };
}

/** The rows with what each owes to the others: its pair, or the doubt that they cast on it. */
export function related(rows: Summary[]): Summary[] {
  const alone = rows.map((row) => ({
    ...row,
    doubt: row.doubt === 'backwards' || row.doubt === 'copy' ? null : row.doubt,
    pair: null
  })) as Summary[];
  for (const row of copiesAmong(alone)) row.doubt ??= 'copy';
  for (const { on, off } of pairsAmong(alone)) [on.pair, off.pair] = [off.id, on.id];
  for (const row of backwardsAmong(alone)) row.doubt ??= 'backwards';
  return alone;
}

export const summariseAll = (runs: Run[]): Summary[] => related(runs.map(summarise));

/** `pin` is the id of a run or of a machine. */
export const withPin = (rows: Summary[], pin: string | null): Summary[] =>
  rows.map((row) => {
    if (row.id === pin) return { ...row, pinned: 'run' };
    return pin && row.machine.startsWith(pin) ? { ...row, pinned: 'machine' } : row;
  });
