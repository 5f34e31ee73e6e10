import * as v from 'valibot';
import { amount, count, fact, instanceType, line, list, openMap, plainId } from './fields.ts';

/** The measured core as /proc/cpuinfo and sysfs describe it. Names are derived later. */
const cpuSchema = v.object({
  index: fact(count),
  count: fact(count),
  model_name: fact(line(120)),
  vendor_id: fact(line(40)),
  family: fact(count),
  model: fact(count),
  stepping: fact(count),
  microcode: fact(line(24)),
  implementer: fact(count),
  part: fact(count),
  variant: fact(count),
  revision: fact(count),
  uarch: fact(line(80)),
  /** RISC-V's architecture id. It is in hex, because it has more bits than a number holds. */
  marchid: v.nullish(line(18)),
  /** The name that the owner gave with `--cpu-name`. */
  stated_name: v.nullish(line(60)),
  platform: fact(line(80)),
  flags: fact(list(plainId, 64)),
  bugs: fact(list(plainId, 64)),
  core_type: fact(v.picklist(['performance', 'middle', 'efficiency'])),
  max_khz: fact(count),
  governor: fact(line(24)),
  smt: fact(v.boolean()),
  l1d_bytes: fact(count),
  l2_bytes: fact(count),
  l3_bytes: fact(count)
});

const kernelSchema = v.object({
  release: fact(line(80)),
  switches: fact(list(line(120), 48)),
  clocksource: fact(line(40)),
  vulnerabilities: fact(openMap(line(400), 64))
});

const environmentSchema = v.object({
  virtualized: fact(v.boolean()),
  hypervisor: fact(plainId),
  /** Present only where a cloud's firmware states it. */
  instance_type: v.nullish(instanceType),
  container: fact(v.boolean()),
  sandbox: fact(plainId),
  seccomp_mode: fact(count),
  seccomp_filters: fact(count),
  store_bypass: fact(line(60)),
  indirect_branch: fact(line(60)),
  cpu_limit_cores: fact(amount)
});

/** What `syscost machine` prints under `machine`. */
export const machineFactsSchema = v.object({
  arch: fact(line(24)),
  /** The program's architecture, where `arch` is the kernel's. Results of method 1 lack it. */
  abi: v.nullish(plainId),
  cpu: cpuSchema,
  kernel: kernelSchema,
  environment: environmentSchema
});

export const machineSchema = v.object({
  id: v.pipe(v.string(), v.regex(/^[0-9a-f]{16}$/, 'must be 16 lower-case hex digits')),
  ...machineFactsSchema.entries
});

export type MachineFacts = v.InferOutput<typeof machineFactsSchema>;
export type Machine = v.InferOutput<typeof machineSchema>;
