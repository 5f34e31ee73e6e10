import { clockMismatch, contradictions } from './contradictions.ts';
import { hasCycles } from './cycles.ts';
import { HEADLINE } from './headline.ts';
import type { Result } from './schema.ts';

const USUAL_CYCLES = { least: 60, most: 6000 };
const USUAL_GHZ = { least: 0.4, most: 7 };
const USUAL_COPY_BYTES_PER_NS = 500;
const USUAL_CLOCK_RATIO = 2;
const FIRST_RELEASE = '2025';
const DAY_MS = 86_400_000;

function* cycleFlags({ probes, quality, machine }: Result): Generator<string> {
  if (!hasCycles({ machine })) return;
  const { cycles } = probes[HEADLINE];
  if (cycles < USUAL_CYCLES.least) {
    yield `${cycles} cycles is unusually fast for a syscall: something may have answered for the kernel.`;
  }
  if (cycles > USUAL_CYCLES.most && !machine.environment.sandbox) {
    yield `${cycles} cycles is unusually slow for a syscall, as under a sandbox, a tracer or an emulator.`;
  }
  if (quality.clock_ghz < USUAL_GHZ.least || quality.clock_ghz > USUAL_GHZ.most) {
    yield `${quality.clock_ghz} GHz is an unusual clock.`;
  }
  const mismatched = Object.entries(probes)
    .filter(
      ([, timing]) => timing.ns >= 1 && clockMismatch(timing, quality.clock_ghz) > USUAL_CLOCK_RATIO
    )
    .map(([id]) => id);
  if (mismatched.length > 0) {
    yield `Cycles and nanoseconds imply another clock than the run's in ${mismatched.slice(0, 5).join(', ')}.`;
  }
}

function* timingFlags({ probes, sweeps }: Result): Generator<string> {
  if ((probes.getppid_inline?.cycles ?? 0) > 2 * probes[HEADLINE].cycles) {
    yield 'The inline call costs over twice the same call through libc.';
  }
  const copy = sweeps.copy_file;
  if (copy?.ns.some((ns, at) => (copy.size[at] ?? 0) / ns > USUAL_COPY_BYTES_PER_NS)) {
    yield `The cached file was copied at over ${USUAL_COPY_BYTES_PER_NS} GB/s.`;
  }
}

function* circumstanceFlags({ run, quality, machine, submission }: Result): Generator<string> {
  if (quality.disturbed) {
    const causes = quality.causes.join(', ').replaceAll('_', ' ') || 'no cause given';
    yield `The run was disturbed (${causes}), so it is shown but left out of the statistics. A run on an idle machine would count.`;
  }
  if (machine.environment.sandbox) {
    yield `It ran in a sandbox (${machine.environment.sandbox}), so it is shown but left out of the statistics.`;
  }
  if (run.under) {
    yield `It was made with --under, so it is shown but left out of the statistics.`;
  }
  if (run.date < FIRST_RELEASE || Date.parse(run.date) > Date.now() + DAY_MS) {
    yield `It is dated ${run.date.slice(0, 10)}: the machine's calendar seems wrong.`;
  }
  if (/:\/\/|www\.|@\S+\./.test(`${submission?.name} ${submission?.note}`)) {
    yield 'The name or note holds an address, which would be public.';
  }
  if (`${submission?.name}${submission?.note}`.includes('\ufffd')) {
    yield 'The name or note has lost a letter. Save the file as UTF-8.';
  }
}

const contradictionFlags = (result: Result) =>
  contradictions(result).map(
    (found) =>
      `It is marked undisturbed, yet ${found}, so it is shown but left out of the statistics. Run the newest syscost again, and use its file unedited.`
  );

/** What is possible but worth a reviewer's second look, in sentences. */
export const unusualThings = (result: Result) => [
  ...circumstanceFlags(result),
  ...contradictionFlags(result),
  ...cycleFlags(result),
  ...timingFlags(result)
];
