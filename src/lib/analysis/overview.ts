import { groups, least, sort } from 'd3-array';
import { HEADLINE, headlineOf } from '../result/headline.ts';
import type { Run } from '../result/schema.ts';
import {
  countsInCrowd,
  crowdOf,
  evenSample,
  oneRunPerMachine,
  spreadOf,
  type Spread
} from './crowd.ts';
import type { Summary } from './summary.ts';

type Pair = { on: Run; off: Run };

/** What the explainer needs of the crowd. Its size does not grow with the number of results. */
export interface Overview {
  defaultRun: Run | null;
  /** The default run's own pair, without sweeps. */
  defaultPair: Pair | null;
  /** Machines in the crowd's statistics; `runs` counts every result. */
  machines: number;
  runs: number;
  /** The headline call across those machines. */
  range: { ns: Spread; cycles: Spread } | null;
  /** A typical machine of each of the commonest microarchitectures, cheapest first. */
  representatives: Summary[];
  /** A few measured pairs, from the least slowed to the most, with the headline probe alone. */
  pairs: Pair[];
}

const REPRESENTATIVES = 6;
const PAIRS = 3;

function nearestTo(ns: number, runs: Summary[]) {
  return least(runs, (run) => Math.abs(Math.log(run.ns / ns)));
}

const medianNs = (runs: Summary[]) => spreadOf(runs.map((run) => run.ns))?.median ?? NaN;

/** Each wish narrows the choice, unless no run would be left. */
const WISHES: ((run: Summary) => boolean)[] = [
  (run) => run.environment !== 'sandbox',
  (run) => !run.disturbed,
  (run) => run.mitigations !== 'off',
  (run) => run.mode === 'full',
  (run) => run.mode !== 'selected',
  (run) => run.mitigations === 'default'
];

/** The latest undisturbed full run, with default mitigations, of the machine nearest the median. */
export function chooseDefault(summaries: Summary[]): Summary | undefined {
  const suitable = WISHES.reduce(
    (runs, wish) => (runs.some(wish) ? runs.filter(wish) : runs),
    summaries
  );
  const candidates = oneRunPerMachine(suitable);
  const crowd = crowdOf(summaries);
  return nearestTo(medianNs(crowd.length ? crowd : candidates), candidates);
}

function representatives(crowd: Summary[]): Summary[] {
  const kinds = groups(crowd, (run) => run.microarchitecture ?? run.cpuName);
  const typical = sort(kinds, ([, runs]) => -runs.length)
    .slice(0, REPRESENTATIVES)
    .flatMap(([, runs]) => nearestTo(medianNs(runs), runs) ?? []);
  return sort(typical, (run) => run.ns);
}

const withoutSweeps = ({ id, result }: Run): Run => ({ id, result: { ...result, sweeps: {} } });

function headlineOnly({ id, result }: Run): Run {
  const probes = { [HEADLINE]: headlineOf(result) };
  return { id, result: { ...result, probes, sweeps: {}, toggles: {}, skipped: {} } };
}

export function overviewOf(runs: Run[], summaries: Summary[], pairs: Pair[]): Overview {
  const crowd = crowdOf(summaries);
  const ns = spreadOf(crowd.map((run) => run.ns));
  const cycles = spreadOf(crowd.map((run) => run.cycles));
  const defaultId = chooseDefault(summaries)?.id;
  const ownPair = pairs.find(({ on }) => on.id === defaultId);
  const counted = new Set(summaries.filter(countsInCrowd).map((run) => run.id));
  const bySlowdown = sort(
    pairs.filter(({ on, off }) => counted.has(on.id) && counted.has(off.id)),
    ({ on, off }) => headlineOf(on.result).ns / headlineOf(off.result).ns
  );
  return {
    defaultRun: runs.find((run) => run.id === defaultId) ?? null,
    defaultPair: ownPair
      ? { on: withoutSweeps(ownPair.on), off: withoutSweeps(ownPair.off) }
      : null,
    machines: crowd.length,
    runs: runs.length,
    range: ns && cycles ? { ns, cycles } : null,
    representatives: representatives(crowd),
    pairs: evenSample(bySlowdown, PAIRS).map(({ on, off }) => ({
      on: headlineOnly(on),
      off: headlineOnly(off)
    }))
  };
}
