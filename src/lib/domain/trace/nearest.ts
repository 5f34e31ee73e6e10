import { greatest } from 'd3-array';
import { describeMachine } from '../machine/machine.ts';
import { archFamily } from '../machine/mitigations-strings.ts';
import { syscallMitigations } from '../machine/mitigations.ts';
import type { MachineFacts } from '../result/machine-schema.ts';
import { NULL_CALL } from './calls.ts';
import {
  MAIN_CPU,
  MAIN_KERNEL,
  REFERENCE_CPUS,
  referenceCpu,
  type CpuId,
  type ReferenceCpu,
  type Switchable,
  type TraceKey
} from './set.ts';

/**
 * Finds the same CPU if it was traced, or else the vendor's one with the most similar mitigations.
 */
function nearestCpu(
  facts: MachineFacts,
  among: readonly (ReferenceCpu & { id: CpuId })[] = REFERENCE_CPUS
): CpuId | undefined {
  const family = archFamily(facts);
  if (family === 'other') return undefined;
  const { vendor, microarchitecture } = describeMachine(facts);
  const active = new Set<string>(syscallMitigations(facts).map(({ id }) => id));
  const likeness = (cpu: ReferenceCpu) => {
    const its = Object.keys(cpu.experiments).filter((id) => id !== 'vmscape');
    const shared = its.filter((id) => active.has(id)).length;
    const differing = its.length + active.size - 2 * shared;
    const isSame = microarchitecture !== null && cpu.name.includes(microarchitecture);
    return (cpu.vendor === vendor ? 100 : 0) + (isSame ? 1.5 : 0) - differing;
  };
  const arch = family === 'arm64' ? 'aarch64' : 'x86_64';
  const sameArch = among.filter((cpu) => cpu.arch === arch);
  return greatest(sameArch, likeness)?.id;
}

/** The null call on the main kernel, and on the reference CPU most like this machine's. */
export const nearestTrace = (facts: MachineFacts): TraceKey => ({
  kernel: MAIN_KERNEL,
  cpu: nearestCpu(facts) ?? MAIN_CPU,
  call: NULL_CALL,
  setting: describeMachine(facts).mitigations === 'off' ? 'off' : 'default'
});

/**
 * Each key shares a thunk or entry vectors with its value, and shows alone only once that is off.
 */
const SHARES_CODE_WITH = new Map<string, Switchable>([
  ['untrain', 'safe-ret'],
  ['kpti', 'bhb']
]);

/** Two traces that differ by this mitigation, with it first. Null if no reference CPU runs it. */
export function tracesShowing(id: string, facts: MachineFacts): [TraceKey, TraceKey] | null {
  const running = REFERENCE_CPUS.filter(({ experiments }) => id in experiments);
  const cpu = nearestCpu(facts, running);
  if (!cpu) return null;
  const on: TraceKey = { kernel: MAIN_KERNEL, cpu, call: NULL_CALL, setting: 'default' };
  // The null call has no indirect branch.
  if (id === 'retpoline') Object.assign(on, { cpu: MAIN_CPU, call: 'read' });
  const sharing = SHARES_CODE_WITH.get(id);
  // Without Safe RET such a kernel untrains its returns, which would hide part of the difference.
  const isReplaced = id === 'safe-ret' && 'untrain' in referenceCpu(cpu).experiments;
  return [
    { ...on, setting: sharing ? `no-${sharing}` : 'default' },
    { ...on, setting: sharing || isReplaced ? 'off' : `no-${id as Switchable}` }
  ];
}
