/** The estimate tried where the answer is known: hide the lesser run, and predict it. */
import { groups, median, sum } from 'd3-array';
import { attribute, type Observation } from '../cost/attribute.ts';
import { byCause, estimateOff, type Witness } from '../cost/by-cause.ts';
import { citationLabel, publishedPairs } from '../cost/published.ts';
import { kernelCodeOn, publishedPrice, type Reference, type Span } from '../cost/reference.ts';
import { mitigationsNamed } from '../machine/mitigations.ts';
import type { PublishedSource } from '../result/published-schema.ts';
import type { Result } from '../result/schema.ts';
import { runningIn, witnessFinder } from './siblings.ts';
import type { Summary } from './summary.ts';
import { runToShow } from './typical.ts';

/** In cycles. */
export interface Trial {
  cpu: string;
  setting: string;
  source: string;
  on: number;
  off: number;
  /** Null where the evidence conflicts, which counts as a miss. */
  predicted: Span | null;
}

/** Nothing that was learnt from a machine may be used to predict it. */
const without = (reference: Reference, ...machines: (string | null | undefined)[]) => ({
  ...reference,
  kernelCode: reference.kernelCode.filter(({ machine }) => !machines.includes(machine))
});

/** Every cited pair that gives cycles, and names its CPU and its mitigations. */
export const citedTrials = (sources: PublishedSource[], all: Reference): Trial[] =>
  publishedPairs(sources).flatMap(({ on, off, removed, pcid, switched, disputed, source }) => {
    const reference = without(all, on.cpu);
    const modeSwitch = publishedPrice('switch', on, reference.prices);
    if (disputed || !removed || !modeSwitch || on.unit !== 'cycles' || off.mitigated !== false)
      return [];
    const pti = pcid === false ? null : publishedPrice('pti', on, reference.prices);
    const seen: Observation = {
      total: on.value,
      running: mitigationsNamed(removed),
      isComplete: true,
      prices: new Map(pti ? [['pti', pti]] : []),
      modeSwitch,
      kernelCode: kernelCodeOn(on.kernel, reference),
      handler: 0
    };
    return {
      cpu: on.cpu ?? '',
      setting: `Linux ${on.kernel}, ${switched}`,
      source: citationLabel(source),
      on: on.value,
      off: off.value,
      predicted: estimateOff(seen, attribute(seen))
    };
  });

/** As shares of the call. Undefined where the run alone has no parts to predict from. */
function predict(result: Result, witness: Witness, reference: Reference): Span | undefined {
  const { parts, off } = byCause(result, [], reference);
  if (!off) return undefined;
  const isKept = (id: string) => witness.running.includes(id);
  const named = parts.filter(({ kind }) => kind === 'mitigation');
  const gone = named.filter(({ mitigations }) => !mitigations.every(isKept));
  if (gone.some(({ mitigations }) => mitigations.some(isKept))) return undefined;
  if (gone.length === named.length)
    return { value: off.share, low: off.range[0], high: off.range[1] };
  return {
    value: 1 - sum(gone, ({ share }) => share),
    low: Math.max(0, 1 - sum(gone, ({ range }) => range[1])),
    high: 1 - sum(gone, ({ range }) => range[0])
  };
}

/** Each machine's pair, and each kind of sibling once. */
export function galleryTrials(
  rows: Summary[],
  resultOf: (id: string) => Result,
  reference: Reference
): Trial[] {
  const witnessesFor = witnessFinder(rows);
  const cases = rows.flatMap((row) => witnessesFor(row).map((witness) => ({ ...row, witness })));
  const alike = groups(cases, ({ machine, kin, running, witness }) =>
    [witness.evidence === 'pair' && machine, kin, running, witness.running].join(';')
  );
  return alike.flatMap(([, same]) => {
    const { id, machine, witness, cycles: on, ...row } = runToShow(same);
    const share = predict(resultOf(id), witness, without(reference, machine, witness.machine));
    if (!share || !on || !witness.cycles) return [];
    const removed = mitigationsNamed(
      runningIn(row).filter((each) => !witness.running.includes(each))
    );
    return {
      cpu: row.microarchitecture ?? row.cpuName,
      setting: `Linux ${row.kernel}, ${witness.isOff ? 'mitigations=off' : removed.map(({ short, name }) => short ?? name).join(', ')}`,
      source: `a ${witness.evidence} in the gallery`,
      on,
      off: witness.cycles,
      predicted: { value: share.value * on, low: share.low * on, high: share.high * on }
    };
  });
}

export const isInside = ({ off, predicted }: Trial): boolean =>
  predicted !== null && off >= predicted.low && off <= predicted.high;

/** The prediction over the truth, less one. */
export const errorOf = ({ off, predicted }: Trial): number | null =>
  predicted && predicted.value / off - 1;

export const scoreOf = (trials: Trial[]) => ({
  count: trials.length,
  inside: trials.filter(isInside).length,
  cpus: new Set(trials.map(({ cpu }) => cpu)).size,
  medianError: median(trials, (trial) => Math.abs(errorOf(trial) ?? NaN)) ?? null
});
