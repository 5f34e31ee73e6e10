import type { MachineFacts } from '../result/machine-schema.ts';
import { identifyArm } from './cpu-arm.ts';
import type { CpuIdentity } from './cpu-identity.ts';
import { identifyOther } from './cpu-other.ts';
import { identifyX86 } from './cpu-x86.ts';
import { mitigationState, pageTableIsolation, type MitigationState } from './mitigations-state.ts';

export type Environment = 'bare-metal' | 'vm' | 'container' | 'sandbox' | 'unknown';

export interface MachineDescription {
  arch: string | null;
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

/** The innermost layer names it: a container in a virtual machine is a container. */
export function environmentOf({ environment }: MachineFacts): Environment {
  if (environment.sandbox) return 'sandbox';
  if (environment.container) return 'container';
  if (environment.virtualized === null) return 'unknown';
  return environment.virtualized ? 'vm' : 'bare-metal';
}

export function describeMachine(facts: MachineFacts): MachineDescription {
  const { vendor, microarchitecture, name } = identifyCpu(facts);
  return {
    arch: facts.arch,
    vendor,
    microarchitecture,
    cpuName: name || (microarchitecture ? `${vendor} ${microarchitecture}` : 'Unknown CPU'),
    kernel: facts.kernel.release,
    virtualized: facts.environment.virtualized,
    pageTableIsolation: pageTableIsolation(facts),
    mitigations: mitigationState(facts),
    environment: environmentOf(facts)
  };
}
