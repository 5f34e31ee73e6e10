/** A trace file, as the recorder writes it. It has no field for a time or for the kernel's code. */
import * as v from 'valibot';
import { count, fact, line, list, openMap } from '../result/fields.ts';
import { CALL_IDS } from './calls.ts';

export const TRACE_FORMAT = 1;
export const MAX_STEPS = 20_000;

const hex = v.pipe(v.string(), v.regex(/^0x[0-9a-f]{1,16}$/, 'must be like 0x1f'));
const matching = (pattern: RegExp, what: string) =>
  v.pipe(v.string(), v.regex(pattern, `must be ${what}`));

/** A register is null while its value is no part of the call. */
const registersSchema = openMap(v.nullable(hex), 16);

/** One instruction. Depth, level and interrupts are as it begins; the registers as it leaves them. */
const stepSchema = v.strictTuple([
  matching(/^[\w.$[\]]{1,120}$/, 'a function’s name'),
  /** Bytes from the function's start. */
  count,
  matching(/^[a-z][a-z0-9. ]{0,23}$/, 'a mnemonic'),
  /** A detail that the mnemonic does not give. */
  matching(/^(|indirect|stack|(to|from) \w{1,24})$/, '“indirect”, “stack”, or a system register'),
  /** Call depth, from 0 in the program's own function and from 0 again in the kernel. */
  v.pipe(count, v.maxValue(200)),
  /** The ring on x86-64, the exception level on arm64. */
  v.picklist([0, 1, 3]),
  /** Whether interrupts are on. */
  v.boolean(),
  /** The registers that it changed. */
  registersSchema
]);

export const traceSchema = v.strictObject({
  format: v.literal(TRACE_FORMAT),
  basis: v.literal('traced'),
  call: v.picklist(CALL_IDS),
  arch: v.picklist(['x86_64', 'aarch64']),
  kernel: v.strictObject({
    release: line(80),
    /** The package and its version are known only for Debian's kernels. */
    package: fact(line(120)),
    version: fact(line(80))
  }),
  cpu: v.strictObject({
    /** As given to QEMU's -cpu. */
    model: line(600),
    /** What the recorder answered for IA32_ARCH_CAPABILITIES, which QEMU does not emulate. */
    capabilities: fact(hex)
  }),
  emulator: line(120),
  /** What was added to the kernel's command line. */
  switches: list(line(120), 48),
  vulnerabilities: openMap(line(400), 64),
  /** How often the call was stepped through, and how often it took this path. */
  repeats: v.strictObject({ made: count, alike: count }),
  /** The registers as they are before the first step. */
  registers: registersSchema,
  steps: v.pipe(list(stepSchema, MAX_STEPS), v.minLength(1))
});

export type Trace = v.InferOutput<typeof traceSchema>;
export type Arch = Trace['arch'];
export type StepRow = Trace['steps'][number];
export type Registers = Trace['registers'];
