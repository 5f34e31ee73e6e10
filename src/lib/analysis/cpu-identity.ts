import type { MachineFacts } from '../result/machine-schema.ts';

export type Cpu = MachineFacts['cpu'];

/** What can be told of a core from its own numbers. What cannot is null, never a guess. */
export interface CpuIdentity {
  vendor: string | null;
  microarchitecture: string | null;
  name: string | null;
}
