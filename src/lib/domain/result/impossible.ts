// What no machine can do, and what a run cannot say of itself. The bounds lie far beyond any real
// processor, so that a slow, noisy or future one is never refused: see unusual.ts for those.
import { clockMismatch } from './contradictions.ts';
import { hasCycles } from './cycles.ts';
import { HEADLINE, headlineOf } from './headline.ts';
import type { Problem } from './problem.ts';
import { CATALOGUE, SWEEP_FAMILIES } from './probe-catalogue.ts';
import { sampledFaults } from './sampled-schema.ts';
import type { Result, Sweep } from './schema.ts';

const MAX_CLOCK_GHZ = 20;
const MIN_MODE_SWITCH_CYCLES = 10;
const MIN_MODE_SWITCH_NS = 2;
const MAX_COPY_BYTES_PER_NS = 5000;

/** How far the clock beside the headline may be from the run's: an idle core can be ten times slower. */
const MAX_CLOCK_RATIO = { steady: 4, disturbed: 50 };

/** The probes that enter the kernel in every operation. */
const SYSTEM_CALLS = [...CATALOGUE].flatMap(([id, { crosses }]) => (crosses ? id : []));

/** The sweeps whose sizes the site reads as bytes. */
const COPIES = Object.keys(SWEEP_FAMILIES.Copying);

type Fault = [field: string, reason: string];

const outlasts = (ns: number, run: Result['run']) => ns / 1e9 > run.duration_s + 1;

function* runFaults({ run, quality, machine }: Result): Generator<Fault> {
  const date = new Date(run.date);
  if (Number.isNaN(date.getTime()) || !date.toISOString().startsWith(run.date.slice(0, -1))) {
    yield ['run.date', `${run.date} is not on the calendar`];
  }
  if ((quality.clock_ghz === 0 && hasCycles({ machine })) || quality.clock_ghz > MAX_CLOCK_GHZ) {
    yield ['quality.clock_ghz', `no processor runs at ${quality.clock_ghz} GHz`];
  }
  if (!quality.disturbed && quality.causes.length > 0) {
    yield [
      'quality.disturbed',
      `is false, yet the run was disturbed by ${quality.causes.join(', ')}`
    ];
  }
}

function* headlineFaults(result: Result): Generator<Fault> {
  const { quality } = result;
  const headline = headlineOf(result);
  const allowed = MAX_CLOCK_RATIO[quality.disturbed ? 'disturbed' : 'steady'];
  if (hasCycles(result) && clockMismatch(headline, quality.clock_ghz) > allowed) {
    yield [
      `probes.${HEADLINE}`,
      `${headline.cycles} cycles cannot take ${headline.ns} ns on a core at ${quality.clock_ghz} GHz`
    ];
  }
  if (headline.batches === 0 && !quality.disturbed) {
    yield [`probes.${HEADLINE}.batches`, 'is 0, and no batches have no median'];
  }
}

function* probeFaults({ probes, run, skipped, machine }: Result): Generator<Fault> {
  for (const [id, { ns, cycles }] of Object.entries(probes)) {
    if (SYSTEM_CALLS.includes(id) && ns < MIN_MODE_SWITCH_NS) {
      yield [`probes.${id}.ns`, `no processor enters and leaves the kernel in ${ns} ns`];
    } else if (
      SYSTEM_CALLS.includes(id) &&
      hasCycles({ machine }) &&
      cycles < MIN_MODE_SWITCH_CYCLES
    ) {
      yield [
        `probes.${id}.cycles`,
        `no processor enters and leaves the kernel in ${cycles} cycles`
      ];
    }
    if (outlasts(ns, run)) {
      yield [`probes.${id}.ns`, `one operation outlasts the whole run of ${run.duration_s} s`];
    }
    if (Object.hasOwn(skipped, id)) yield [`skipped.${id}`, 'is both skipped and measured'];
  }
}

function* sweepFaults(id: string, sweep: Sweep, run: Result['run']): Generator<Fault> {
  for (const name of ['ns', 'cycles', 'spread_ns', 'cpu_ns'] as const) {
    const length = sweep[name]?.length ?? sweep.size.length;
    if (length !== sweep.size.length) {
      yield [`sweeps.${id}.${name}`, `has ${length} values for ${sweep.size.length} sizes`];
    }
  }
  if (sweep.size.some((size, at) => size <= (sweep.size[at - 1] ?? -1))) {
    yield [`sweeps.${id}.size`, 'must rise from each value to the next'];
  }
  if (sweep.ns.some((ns) => outlasts(ns, run))) {
    yield [`sweeps.${id}.ns`, `one operation outlasts the whole run of ${run.duration_s} s`];
  }
  if (COPIES.includes(id) && sweep.unit !== 'bytes') {
    yield [`sweeps.${id}.unit`, `must be bytes, not ${sweep.unit}`];
  }
  if (!id.startsWith('copy_') || sweep.unit !== 'bytes') return;
  if (sweep.size.some((size) => size < 1))
    yield [`sweeps.${id}.size`, 'a copy moves at least one byte'];
  const at = sweep.ns.findIndex(
    (ns, at) => ns < MIN_MODE_SWITCH_NS || (sweep.size[at] ?? 0) / ns > MAX_COPY_BYTES_PER_NS
  );
  if (at >= 0) {
    yield [
      `sweeps.${id}.ns.${at}`,
      `no core copies ${sweep.size[at]} bytes through the kernel in ${sweep.ns[at]} ns`
    ];
  }
}

function* toggleFaults({ toggles, probes, quality }: Result): Generator<Fault> {
  for (const [id, { added_ns }] of Object.entries(toggles)) {
    if (!quality.disturbed && -added_ns > probes[HEADLINE].ns) {
      yield [`toggles.${id}.added_ns`, 'saves more time than the whole call takes'];
    }
  }
}

export const impossibilities = (result: Result): Problem[] =>
  [
    ...runFaults(result),
    ...probeFaults(result),
    ...headlineFaults(result),
    ...toggleFaults(result),
    ...sampledFaults(result.sampled),
    ...Object.entries(result.sweeps).flatMap(([id, sweep]) => [
      ...sweepFaults(id, sweep, result.run)
    ])
  ].map(([field, reason]) => ({
    field,
    message: `${reason}. Run syscost again, and use its file unedited.`
  }));
