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
