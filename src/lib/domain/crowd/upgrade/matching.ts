/** Which runs from before belong with which from after. */
import { machineKey } from '../../machine/machine-key.ts';
import { describeMachine } from '../../machine/machine.ts';
import { cpuKey } from '../comparison.ts';
import type { Result } from '../../result/schema.ts';

export interface Match {
  before: Result[];
  after: Result[];
}

const cpuOf = ({ machine }: Result) => describeMachine(machine).cpuName;

/** These ways of matching are tried in turn, since containers and CI runners get a new id at every run. */
const WAYS = [
  { by: 'machine', key: machineKey },
  { by: 'label', key: (result: Result) => result.label ?? machineKey(result) },
  { by: 'CPU model', key: cpuKey }
] as const;

export const isWhole = ({ before, after }: Match): boolean => before.length > 0 && after.length > 0;

function grouped(runs: Match, key: (result: Result) => string | null): Match[] {
  const groups = new Map<string | null, Match>();
  for (const side of ['before', 'after'] as const) {
    for (const result of runs[side]) {
      const group = groups.get(key(result)) ?? { before: [], after: [] };
      group[side].push(result);
      groups.set(key(result), group);
    }
  }
  return [...groups.values()];
}

/** A group may lack a side. If each side has one kind of CPU, the runs are taken for a move between them. */
export function matchRuns(runs: Match): { by: string | null; groups: Match[] } {
  for (const { by, key } of WAYS) {
    const groups = grouped(runs, key);
    if (groups.some(isWhole)) return { by, groups };
  }
  const groups = grouped(runs, cpuKey);
  return { by: null, groups: groups.length === 2 ? [runs] : groups };
}

export function nameOf({ before, after }: Match): string {
  const all = [...after, ...before];
  const distinct = (read: (result: Result) => string | null | undefined) => [
    ...new Set(all.flatMap((result) => read(result) ?? []))
  ];
  const [labels, ids] = [distinct(({ label }) => label), distinct(({ machine }) => machine.id)];
  const cpu = distinct(cpuOf).reverse().join(' → ');
  if (labels.length > 0) return labels.reverse().join(', ');
  return ids.length === 1 ? `${cpu}, machine ${ids[0]?.slice(0, 8)}` : cpu;
}
