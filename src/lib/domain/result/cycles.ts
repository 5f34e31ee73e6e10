import type { Result, Timing } from './schema.ts';

/** Where a dependent addition takes one cycle. The benchmark has the same rule: core_design.c. */
const ONE_CYCLE_ADDS = /^(x86|i[3-6]86|aarch64|arm|riscv)/;
const NETBURST_FAMILY = 15;

/**
 * Whether a run's cycles are cycles. POWER takes two an addition and the Pentium 4 half of one, so
 * their files have none, which reads as 0; those of method 1 have wrong ones, never to be shown.
 */
export const hasCycles = ({ machine: { arch, cpu } }: Pick<Result, 'machine'>): boolean =>
  ONE_CYCLE_ADDS.test(arch ?? 'x86') &&
  !(cpu.vendor_id === 'GenuineIntel' && cpu.family === NETBURST_FAMILY);

export const cyclesOf = (result: Pick<Result, 'machine'>, { cycles }: Pick<Timing, 'cycles'>) =>
  hasCycles(result) ? cycles : null;

/** The unit that holds stillest, of those that the run has. */
export const mainUnit = (result: Pick<Result, 'machine'>) => (hasCycles(result) ? 'cycles' : 'ns');
