import { greatest } from 'd3-array';
import { describeMachine } from '../machine/machine.ts';
import { archFamily } from '../machine/mitigations-strings.ts';
import { syscallMitigations } from '../machine/mitigations.ts';
import { compareVersions, kernelSeries } from '../machine/versions.ts';
import type { MachineFacts } from '../result/machine-schema.ts';
import { NULL_CALL } from './calls.ts';
import type { TraceSummary } from './path.ts';
import {
  KERNELS,
  MAIN_CPU,
  MAIN_KERNEL,
  REFERENCE_CPUS,
  type CpuId,
  type ReferenceCpu,
  type TraceKey
} from './set.ts';

/** The same CPU if we have it, and else the one of that make whose kernel does most alike. */
function nearestCpu(facts: MachineFacts): CpuId {
  const family = archFamily(facts);
  if (family === 'other') return MAIN_CPU;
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
  return (
    greatest(
      REFERENCE_CPUS.filter((cpu) => cpu.arch === arch),
      likeness
    )?.id ?? MAIN_CPU
  );
}

/** The newest that is no newer than the machine's. */
function nearestKernel(release: string | null): TraceKey['kernel'] {
  if (release === null) return MAIN_KERNEL;
  const older = KERNELS.findLast(
    ({ series }) => compareVersions(series, kernelSeries(release)) <= 0
  );
  return (older ?? KERNELS[0]).series;
}

/** The null call on the reference kernel and CPU most like this machine's. */
export function nearestTrace(
  index: TraceSummary[],
  facts: MachineFacts | null
): TraceSummary | undefined {
  const cpu = facts ? nearestCpu(facts) : MAIN_CPU;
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
