import { makeResult } from '../../fixtures/generate.ts';

/** Sets probes to these cycles at 2 GHz, and drops every other. */
export const withCycles = (cycles, options = {}) =>
  makeResult({
    ...options,
    edit(result) {
      result.probes = Object.fromEntries(
        Object.entries(cycles).map(([id, cycles]) => [
          id,
          { cycles, ns: cycles / 2, spread_ns: 1, error_ns: 1, batches: 100 }
        ])
      );
    }
  });

export const sweep = (size, ns, spread = 0) => ({
  unit: 'bytes',
  size,
  ns,
  cycles: ns,
  spread_ns: ns.map(() => spread),
  cpu_ns: null
});

/** A machine whose kernel reports exactly this. */
export function reporting(vulnerabilities, { switches = [], cpu = 'zen3', flags } = {}) {
  const { machine } = makeResult({ cpu, environment: 'bare-metal' });
  Object.assign(machine.kernel, { vulnerabilities, switches });
  if (flags !== undefined) machine.cpu.flags = flags;
  return machine;
}

/** With ordinary spaces, so that expected text can be typed. */
export const plain = (text) => text.replaceAll('\u00a0', ' ');
