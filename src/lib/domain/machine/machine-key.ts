import type { Result } from '../result/schema.ts';
import { archOf } from './machine.ts';

/** FNV-1a. Keys are in every row of the gallery's index, so they are kept short. */
function digest(parts: unknown[]): string {
  const text = parts.join();
  let hash = 0x811c9dc5;
  for (let i = 0; i < text.length; i++) hash = Math.imul(hash ^ text.charCodeAt(i), 0x01000193);
  return (hash >>> 0).toString(36);
}

/**
 * The facts that no boot switch changes. The top clock follows the driver, and the count of CPUs
 * follows `nosmt`, so cores are counted instead. On mixed cores, most facts are the measured core's.
 */
function hardware({ machine: { cpu } }: Result): unknown[] {
  const chip = [cpu.vendor_id, cpu.family, cpu.model, cpu.stepping];
  if (cpu.core_type) return cpu.part === null ? [...chip, cpu.model_name] : chip;
  const cores = cpu.count && Math.ceil(cpu.count / (cpu.smt ? 2 : 1));
  return [...chip, cpu.model_name, cpu.part, cpu.uarch, cpu.l3_bytes, cores];
}

/** A machine is an id with the same hardware: ids are public, and cloned images share them. */
export const machineKey = (result: Result): string =>
  `${result.machine.id}-${digest(hardware(result))}`;

/** Siblings have the same CPU model and kernel, and the same seccomp state. */
export function kinOf({ machine }: Result): string {
  const { cpu, kernel, environment } = machine;
  const chip = [cpu.vendor_id, cpu.family, cpu.model, cpu.model_name, cpu.part, cpu.core_type];
  return digest([...chip, archOf(machine), kernel.release, Boolean(environment.seccomp_mode)]);
}
