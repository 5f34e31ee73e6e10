import { greatest } from 'd3-array';
import { describeMachine } from '../machine/machine.ts';
import { archFamily } from '../machine/mitigations-strings.ts';
import { syscallMitigations } from '../machine/mitigations.ts';
import { compareVersions, kernelSeries } from '../machine/versions.ts';
import type { MachineFacts } from '../result/machine-schema.ts';
import { NULL_CALL } from './calls.ts';
import {
  KERNELS,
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

/** Finds the newest traced kernel that is no newer than the machine's. */
function nearestKernel(release: string | null): TraceKey['kernel'] {
  if (release === null) return MAIN_KERNEL;
  const older = KERNELS.findLast(
    ({ series }) => compareVersions(series, kernelSeries(release)) <= 0
  );
  return (older ?? KERNELS[0]).series;
}

/** The null call on the reference kernel and CPU most like this machine's. */
export function nearestTrace<Key extends TraceKey>(
  index: Key[],
  facts: MachineFacts | null
): Key | undefined {
  const cpu = (facts && nearestCpu(facts)) ?? MAIN_CPU;
  const kernel = nearestKernel(facts?.kernel.release ?? null);
  const setting = facts && describeMachine(facts).mitigations === 'off' ? 'off' : 'default';
  return greatest(
    index.filter((trace) => trace.call === NULL_CALL && trace.setting === setting),
    (trace) =>
      4 * Number(trace.cpu === cpu) +
      2 * Number(trace.kernel === kernel) +
      Number(trace.kernel === MAIN_KERNEL)
  );
}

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
