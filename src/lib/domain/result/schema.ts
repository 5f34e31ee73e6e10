import * as v from 'valibot';
import {
  amount,
  count,
  difference,
  fact,
  instanceType,
  line,
  list,
  openMap,
  plainId
} from './fields.ts';
import { HEADLINE } from './headline.ts';
import { machineSchema } from './machine-schema.ts';
import { sampledSchema } from './sampled-schema.ts';

export const FORMAT = 1;

/** A figure in cycles. It is left out where cycles cannot be counted: see cycles.ts. */
const inCycles = v.optional(amount, 0);

const runSchema = v.object({
  date: v.pipe(
    v.string(),
    v.regex(/^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ$/, 'must be a UTC time like 2026-01-31T09:30:00Z')
  ),
  mode: v.picklist(['quick', 'full', 'selected']),
  duration_s: amount,
  pinned: v.boolean(),
  guest: v.boolean(),
  emulated: v.boolean(),
  /** The tool that the run was put under to show what it adds, or "nothing" for the baseline. */
  under: v.nullish(line(80)),
  compiler: fact(line(60)),
  cflags: v.nullish(line(200)),
  libc: fact(line(40)),
  file_system: fact(line(24)),
  perl: fact(line(24)),
  python: fact(line(24))
});

const qualitySchema = v.object({
  disturbed: v.boolean(),
  causes: list(plainId, 16),
  noisy: fact(list(plainId, 264)),
  kept_share: v.pipe(amount, v.maxValue(1)),
  ungated_ns: fact(amount),
  clock_ghz: inCycles,
  quiet_adds_per_cycle: amount,
  timer_cost_ns: amount,
  timer_step_ns: amount,
  waited_s: v.nullish(amount),
  cores_tried: v.nullish(count),
  clocksource_after: fact(line(40)),
  invalid_number_errno: fact(count)
});

/**
 * One operation's typical cost, half its batches' interquartile range, and the cost's 95% interval
 * (±), from how its address `layouts` differ. `gated` says that only quiet batches count.
 */
const timingSchema = v.object({
  ns: amount,
  cycles: inCycles,
  spread_ns: amount,
  error_ns: amount,
  error_cycles: v.nullish(amount),
  batches: count,
  layouts: v.nullish(count),
  gated: v.nullish(v.boolean())
});

const column = v.pipe(list(amount, 64), v.minLength(1));

/** Timings against a size counted in `unit`. `cpu_ns` is a helper thread's CPU time. */
const sweepSchema = v.object({
  unit: plainId,
  size: column,
  ns: column,
  cycles: v.nullish(column),
  spread_ns: column,
  cpu_ns: fact(column),
  gated: v.nullish(list(v.boolean(), 64))
});

/** What a setting adds to the headline call, and that difference's 95% interval (±). */
const toggleSchema = v.object({
  added_ns: difference,
  error_ns: amount,
  added_cycles: v.nullish(difference),
  error_cycles: v.nullish(amount),
  layouts: v.nullish(count),
  gated: v.nullish(v.boolean())
});

/** One printed line: its CPU time in the median round, and its `write` calls where the kernel counts them. */
const printingSchema = v.object({ ns: amount, spread_ns: amount, calls: v.nullish(amount) });

/** `flushed` is timed only where the usual way is buffered already. */
const runtimeSchema = v.object({
  version: line(24),
  usual: printingSchema,
  buffered: printingSchema,
  flushed: v.nullish(printingSchema)
});

const submissionSchema = v.object({
  name: fact(line(60)),
  note: fact(line(280)),
  /** Typed by the submitter, for clouds whose firmware does not state it. */
  instance_type: v.nullish(instanceType)
});

export const resultSchema = v.object({
  format: v.literal(FORMAT),
  method: v.pipe(count, v.minValue(1)),
  syscost: line(24),
  /** The owner's name for the host. It is no part of the id, and is never stored or sent. */
  label: v.optional(v.nullable(line(60))),
  run: runSchema,
  machine: machineSchema,
  quality: qualitySchema,
  probes: v.pipe(v.objectWithRest({ [HEADLINE]: timingSchema }, timingSchema), v.maxEntries(200)),
  sweeps: openMap(sweepSchema, 48),
  toggles: openMap(toggleSchema, 16),
  runtimes: v.nullish(openMap(runtimeSchema, 16)),
  sampled: v.nullish(sampledSchema),
  skipped: openMap(line(160), 200),
  submission: fact(submissionSchema)
});

export type Result = v.InferOutput<typeof resultSchema>;
export type Timing = v.InferOutput<typeof timingSchema>;
export type Sweep = v.InferOutput<typeof sweepSchema>;

/** A valid result with the id that names its file. */
export interface Run {
  id: string;
  result: Result;
}
