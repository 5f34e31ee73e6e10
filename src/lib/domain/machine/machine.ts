import type { MachineFacts } from '../result/machine-schema.ts';
import type { Result } from '../result/schema.ts';
import { identifyArm } from './cpu-arm.ts';
import type { CpuIdentity } from './cpu-identity.ts';
import { identifyOther } from './cpu-other.ts';
import { identifyX86 } from './cpu-x86.ts';
import { pageTableIsolation } from './mitigations-detection.ts';
import { exposureOf, type Exposure } from './mitigations-exposure.ts';
import { mitigationState, type MitigationState } from './mitigations-state.ts';

export type Environment = 'bare-metal' | 'vm' | 'container' | 'sandbox' | 'unknown';

export interface MachineDescription extends Exposure {
  /** The kernel's, or for a `compat` run both: "arm on aarch64". */
  arch: string | null;
  /** A 32-bit program on a 64-bit kernel. It takes another path, and is never pooled. */
  compat: boolean;
  vendor: string | null;
  microarchitecture: string | null;
  cpuName: string;
  kernel: string | null;
  virtualized: boolean | null;
  pageTableIsolation: boolean | null;
  mitigations: MitigationState;
  environment: Environment;
}

function identifyCpu({ cpu, arch }: MachineFacts): CpuIdentity {
  if (cpu.implementer !== null && cpu.part !== null)
    return identifyArm(cpu, cpu.implementer, cpu.part);
  return identifyOther(cpu, arch) ?? identifyX86(cpu);
}

const isCompat = ({ abi, arch }: MachineFacts): boolean =>
  /^(i386|x32|arm|ilp32)$/.test(abi ?? '') && /64|s390x|armv8/.test(arch ?? '');

export const archOf = (facts: MachineFacts): string | null =>
  isCompat(facts) ? `${facts.abi} on ${facts.arch}` : facts.arch;

/** A CPU that only a hypervisor presents settles it, whatever else the firmware said. */
const isVirtualized = (facts: MachineFacts): boolean | null =>
  identifyCpu(facts).hidden || facts.environment.virtualized;

/** The innermost layer names it: a container in a virtual machine is a container. */
export function environmentOf(facts: MachineFacts): Environment {
  const { environment } = facts;
  if (environment.sandbox) return 'sandbox';
  if (environment.container) return 'container';
  const virtualized = isVirtualized(facts);
  if (virtualized === null) return 'unknown';
  return virtualized ? 'vm' : 'bare-metal';
}

/** What the firmware states is preferred to what the submitter typed. */
export const instanceTypeOf = ({ machine, submission }: Result): string | null =>
  machine.environment.instance_type ?? submission?.instance_type ?? null;

export function describeMachine(facts: MachineFacts): MachineDescription {
  const { vendor, microarchitecture, name: read, hidden } = identifyCpu(facts);
  const stated = hidden && facts.cpu.stated_name;
  const name = stated ? `${stated} (named by its owner)` : read;
  return {
    arch: archOf(facts),
    compat: isCompat(facts),
    vendor,
    microarchitecture,
    cpuName: name || (microarchitecture ? `${vendor} ${microarchitecture}` : 'Unknown CPU'),
    kernel: facts.kernel.release,
    virtualized: isVirtualized(facts),
    pageTableIsolation: pageTableIsolation(facts),
    mitigations: mitigationState(facts),
    environment: environmentOf(facts),
    ...exposureOf(facts, microarchitecture)
  };
}
