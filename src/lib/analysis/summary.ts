import { headlineOf } from '../result/headline.ts';
import type { Result, Run } from '../result/schema.ts';
import { describeMachine } from './machine.ts';
import { findPairs, machineKey } from './pairs.ts';
import { wipedNames } from './wipes.ts';

/** One small row a run: enough to list, filter and place it without fetching its file. */
export type Summary = Pick<
  ReturnType<typeof describeMachine>,
  | 'arch'
  | 'vendor'
  | 'microarchitecture'
  | 'cpuName'
  | 'kernel'
  | 'virtualized'
  | 'pageTableIsolation'
  | 'mitigations'
  | 'environment'
> & {
  id: string;
  /** The same for every run of one machine. */
  machine: string;
  date: string;
  /** What its submitter called it. */
  name: string | null;
  disturbed: boolean;
  mode: Result['run']['mode'];
  /** The headline call. */
  ns: number;
  cycles: number;
  /** What a call wipes, in words: "L1 data cache", "nothing". */
  wipes: string | null;
  /** The id of the run on the other side of its mitigations pair. */
  pair: string | null;
};

export function summarise({ id, result }: Run, pair: string | null = null): Summary {
  const described = describeMachine(result.machine);
  return {
    id,
    machine: machineKey(result),
    date: result.run.date,
    name: result.submission?.name ?? null,
    arch: described.arch,
    vendor: described.vendor,
    microarchitecture: described.microarchitecture,
    cpuName: described.cpuName,
    kernel: described.kernel,
    virtualized: described.virtualized,
    pageTableIsolation: described.pageTableIsolation,
    mitigations: described.mitigations,
    environment: described.environment,
    disturbed: result.quality.disturbed,
    mode: result.run.mode,
    ns: headlineOf(result).ns,
    cycles: headlineOf(result).cycles,
    wipes: wipedNames(result),
    pair
  };
}

export function summariseAll(runs: Run[], pairs = findPairs(runs)): Summary[] {
  const otherSide = new Map<string, string>();
  for (const { on, off } of pairs) {
    otherSide.set(on.id, off.id);
    if (!otherSide.has(off.id)) otherSide.set(off.id, on.id);
  }
  return runs.map((run) => summarise(run, otherSide.get(run.id)));
}
