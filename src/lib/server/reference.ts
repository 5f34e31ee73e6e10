/** Cuts src/lib/domain/cost/reference.json out of the published sources, traces and runs. */
import { groups } from 'd3-array';
import { publishedFigures } from '../domain/cost/published.ts';
import { publishedPrice, type Core, type Reference } from '../domain/cost/reference.ts';
import { countsInCrowd } from '../domain/crowd/crowd.ts';
import { runningIn } from '../domain/crowd/siblings.ts';
import type { Summary } from '../domain/crowd/summary.ts';
import { typicalOf } from '../domain/crowd/typical.ts';
import { mitigationsNamed } from '../domain/machine/mitigations.ts';
import { kernelSeries } from '../domain/machine/versions.ts';
import type { PublishedSource } from '../domain/result/published-schema.ts';
import { NULL_CALL } from '../domain/trace/calls.ts';
import type { TraceSummary } from '../domain/trace/path.ts';
import { MAIN_CPU } from '../domain/trace/set.ts';

const pricesIn = ({ id, instructions }: PublishedSource): Reference['prices'] =>
  instructions.flatMap(({ cpu, vendor, microarchitecture, unit, costs }) => {
    const { syscall, sysret, cr3_switch: cr3 } = costs;
    if (unit !== 'cycles' || !syscall || !sysret) return [];
    const pti = cr3 ? 2 * cr3 : null;
    return { source: id, cpu, vendor, microarchitecture, switch: syscall + sysret, pti };
  });

const isBare = (row: Summary) =>
  countsInCrowd(row) &&
  row.arch === 'x86_64' &&
  row.mitigations !== 'unknown' &&
  mitigationsNamed(runningIn(row)).every(({ slight }) => slight);

export function cutReference(
  sources: PublishedSource[],
  traces: TraceSummary[],
  rows: Summary[]
): Reference {
  const prices = sources.flatMap(pricesIn);
  const cited = publishedFigures(sources)
    .filter(({ arch, unit, heavier }) => arch === 'x86_64' && unit === 'cycles' && !heavier)
    .filter(({ mitigations, mitigated }) => mitigations === 'off' || mitigated === false)
    .map((figure) => ({ ...figure, id: figure.key, machine: figure.cpu, cycles: figure.value }));
  const measured = groups(rows.filter(isBare), (row) => row.machine + row.kernel)
    .map(([, runs]) => typicalOf(runs))
    .map((row) => ({ ...row, cpu: row.cpuName }));

  return {
    prices,
    kernelCode: [...cited, ...measured].flatMap(({ id, machine, kernel, cycles, ...core }) => {
      const price = publishedPrice('switch', core satisfies Core, prices);
      if (!price || !machine || !kernel || !cycles) return [];
      const own = Math.round(cycles - price.value);
      return { source: id, machine, kernel: kernelSeries(kernel), cycles: own };
    }),
    returns: traces
      .filter((it) => it.cpu === MAIN_CPU && it.call === NULL_CALL && it.setting === 'default')
      .map(({ kernel, causes }) => ({
        kernel,
        count: causes.find(({ cause }) => cause === 'safe-ret')?.times ?? 0
      }))
  };
}
