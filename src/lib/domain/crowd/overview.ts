import { sort } from 'd3-array';
import type { CausesById } from '../cost/causes.ts';
import type { Reference } from '../cost/reference.ts';
import { HEADLINE, headlineOf } from '../result/headline.ts';
import type { Run } from '../result/schema.ts';
import { countsInCrowd, evenSample, standsForCpu } from './crowd.ts';
import { causesOf } from './explained.ts';
import { chooseDefault } from './front-page.ts';
import { runEntry } from './listing/entries.ts';
import { rankCpus } from './listing/ranking.ts';
import type { Pair } from './pairs.ts';
import { pairFor, pairsAmong } from './sides.ts';
import type { Summary } from './summary.ts';

/** What the explainer needs of the crowd. Its size does not grow with the number of results. */
export interface Overview {
  defaultRun: Run | null;
  /** The default run's own pair, without sweeps. */
  defaultPair: Pair | null;
  /** A typical run of each of the commonest microarchitectures, fastest first, without sweeps. */
  cpus: Run[];
  /** Of the default run, its pair and `cpus`, by id. */
  causes: CausesById;
  /** A few measured pairs, from the least slowed to the most, with the headline probe alone. */
  pairs: Pair[];
}

const CPUS = 6;
const PAIRS = 3;

/** The gallery's rows for its commonest CPUs, except that the default run stands for its own. */
function commonestCpus(summaries: Summary[], chosen?: Summary) {
  const shown = chosen && standsForCpu(chosen) ? runEntry(chosen) : undefined;
  const entries = summaries.map((row) => runEntry(row));
  const typical = sort(rankCpus(entries, 'ns'), ({ count }) => -count)
    .slice(0, CPUS)
    .map(({ entry }) => (shown?.core === entry.core ? shown : entry));
  return sort(typical, ({ ns }) => ns);
}

export const withoutSweeps = ({ id, result }: Run): Run => ({
  id,
  result: { ...result, sweeps: {} }
});

function headlineOnly({ id, result }: Run): Run {
  const probes = { [HEADLINE]: headlineOf(result) };
  return { id, result: { ...result, probes, sweeps: {}, toggles: {}, skipped: {} } };
}

export function overviewOf(runs: Run[], summaries: Summary[], reference: Reference): Overview {
  const chosen = chooseDefault(summaries);
  const byId = new Map(runs.map((run) => [run.id, run]));
  const runOf = (row?: { id: string }) => byId.get(row?.id ?? '') ?? null;
  const sides = chosen && pairFor(chosen, summaries);
  const isOn = sides?.on.protections === chosen?.protections && chosen?.mitigations !== 'off';
  const [on, off] = [runOf(isOn ? chosen : sides?.on), runOf(isOn ? sides?.off : chosen)];
  const bySlowdown = sort(
    pairsAmong(summaries).filter(({ on, off }) => countsInCrowd(on) && countsInCrowd(off)),
    ({ on, off }) => on.ns / off.ns
  );
  const cpus = commonestCpus(summaries, chosen).flatMap((entry) => runOf(entry) ?? []);
  return {
    defaultRun: runOf(chosen),
    defaultPair: on && off && { on: withoutSweeps(on), off: withoutSweeps(off) },
    cpus: cpus.map(withoutSweeps),
    causes: causesOf(
      [cpus, runOf(chosen) ?? [], on && off ? [on, off] : []].flat(),
      summaries,
      reference
    ),
    pairs: evenSample(bySlowdown, PAIRS).map(({ on, off }) => ({
      on: headlineOnly(runOf(on) as Run),
      off: headlineOnly(runOf(off) as Run)
    }))
  };
}
