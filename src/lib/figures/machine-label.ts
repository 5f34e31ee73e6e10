/** Words for machines that are already described, so that the first screen needs no table of CPUs. */
import { isShared, ownRuns } from '$lib/data/own-runs.svelte.ts';
import { isCurrent } from '$lib/domain/crowd/typical-call.ts';
import type { MachineDescription } from '$lib/domain/machine/machine.ts';
import type { Run } from '$lib/domain/result/schema.ts';

interface Named {
  cpuName: string;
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

type Described = { run: Run; machine: MachineDescription };

/** A machine in a sentence: "the Zen 5", or "this machine" if it is the reader's. */
export function cpuIn({ run: { id }, machine }: Described): string {
  if (ownRuns.all.some((own) => own.id === id)) return 'this machine';
  if (isShared(id) && !machine.microarchitecture) return 'the sender’s machine';
  return `the ${machine.microarchitecture ?? machine.cpuName}`;
}

/** A machine at the head of a chart's row: its CPU, and whatever sets the run apart. */
export function rowLabel({ run, machine }: Described): { label: string; note: string } {
  const { vendor, microarchitecture, cpuName, mitigations, environment } = machine;
  const cpu = microarchitecture ?? cpuName;
  const isOwn = ownRuns.all.some(({ id }) => id === run.id);
  const notes = [
    isOwn ? cpu : microarchitecture && vendor,
    !isOwn && !isCurrent(run) && 'older',
    isShared(run.id) && 'shared in this link',
    environment === 'sandbox' && environment,
    mitigations === 'off' && 'mitigations off',
    run.result.quality.disturbed && 'disturbed'
  ];
  return { label: isOwn ? 'This machine' : cpu, note: notes.filter(Boolean).join(', ') };
}
