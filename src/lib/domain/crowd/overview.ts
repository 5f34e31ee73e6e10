import { groups, sort } from 'd3-array';
import type { CausesById } from '../cost/causes.ts';
import type { Reference } from '../cost/reference.ts';
import { HEADLINE, headlineOf } from '../result/headline.ts';
import type { Run } from '../result/schema.ts';
import { countsInCrowd, evenSample, oneRunPerMachine, standsForCpu } from './crowd.ts';
import { causesOf } from './explained.ts';
import { chooseDefault, fullest } from './front-page.ts';
import type { Pair } from './pairs.ts';
import { pairFor, pairsAmong } from './sides.ts';
import type { Summary } from './summary.ts';
import { typicalOf } from './typical.ts';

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

/** Of a CPU's machines, the typical one among those that measured most. */
function typicalPerCpu(crowd: Summary[], runOf: (row: Summary) => Run | null, shown?: Summary) {
  const cpuOf = (row: Summary) => row.microarchitecture ?? row.cpuName;
  const typical = sort(groups(crowd, cpuOf), ([, rows]) => -rows.length)
    .slice(0, CPUS)
    .map(([cpu, rows]) => (shown && cpuOf(shown) === cpu ? shown : typicalOf(fullest(rows))));
  return sort(typical, (row) => row.ns).flatMap((row) => runOf(row) ?? []);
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
  const runOf = (row?: Summary) => byId.get(row?.id ?? '') ?? null;
  const sides = chosen && pairFor(chosen, summaries);
  const isOn = sides?.on.protections === chosen?.protections && chosen?.mitigations !== 'off';
  const [on, off] = [runOf(isOn ? chosen : sides?.on), runOf(isOn ? sides?.off : chosen)];
  const shown = chosen && standsForCpu(chosen) ? chosen : undefined;
  const bySlowdown = sort(
    pairsAmong(summaries).filter(({ on, off }) => countsInCrowd(on) && countsInCrowd(off)),
    ({ on, off }) => on.ns / off.ns
  );
  const cpus = typicalPerCpu(oneRunPerMachine(summaries.filter(standsForCpu)), runOf, shown);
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
