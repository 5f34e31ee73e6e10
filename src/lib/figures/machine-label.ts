import { isShared, ownRuns } from '$lib/data/own-runs.svelte.ts';
import { describeMachine } from '$lib/domain/machine/machine.ts';
import type { Run } from '$lib/domain/result/schema.ts';

interface Named {
  cpuName: string | null;
  microarchitecture: string | null;
  kernel: string | null;
  environment: string;
  mitigations: string;
}

const SURROUNDINGS: Record<string, string> = {
  vm: 'virtual machine',
  container: 'container',
  sandbox: 'sandbox'
};

/** "AMD EPYC (Zen 5)" */
export function cpuLabel({ cpuName, microarchitecture: core }: Named): string {
  if (!cpuName) return core ?? 'Unknown CPU';
  return core && !cpuName.includes(core) ? `${cpuName} (${core})` : cpuName;
}

/** "AMD EPYC (Zen 5), Linux 6.12, virtual machine" */
export function machineLabel(machine: Named): string {
  const version = machine.kernel?.match(/^\d+\.\d+/)?.[0];
  return [
    cpuLabel(machine),
    version && `Linux ${version}`,
    SURROUNDINGS[machine.environment],
    machine.mitigations === 'off' && 'mitigations off'
  ]
    .filter(Boolean)
    .join(', ');
}

/** A machine in a sentence: "the Zen 5", or "this machine" if it is the reader's. */
export function cpuOf({ id, result }: Run): string {
  if (ownRuns.all.some((own) => own.id === id)) return 'this machine';
  const { microarchitecture, cpuName } = describeMachine(result.machine);
  return `the ${microarchitecture ?? cpuName ?? (isShared(id) ? 'sender’s machine' : 'unnamed CPU')}`;
}
