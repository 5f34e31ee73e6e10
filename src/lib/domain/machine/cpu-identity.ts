import type { MachineFacts } from '../result/machine-schema.ts';

export type Cpu = MachineFacts['cpu'];

/** What can be told of a core from its own numbers. What cannot is null, never a guess. */
export interface CpuIdentity {
  vendor: string | null;
  microarchitecture: string | null;
  name: string | null;
  hidden?: true;
}

/** A guest that is shown made-up numbers. `shown` is the little that they do say. */
export const hiddenCpu = (vendor: string | null, shown: string): CpuIdentity => ({
  vendor,
  microarchitecture: null,
  name: `${shown} (a virtual machine that hides its CPU)`,
  hidden: true
});
