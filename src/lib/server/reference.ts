/** Derives the figures that estimates borrow, from published sources, traces and runs. */
import { groups, sum } from 'd3-array';
import { join } from 'node:path';
import { publishedFigures } from '../domain/cost/published.ts';
import { publishedPrice, type Reference } from '../domain/cost/reference.ts';
import { bareRun, isBare } from '../domain/crowd/explained.ts';
import { summariseAll, type Summary } from '../domain/crowd/summary.ts';
import { runToShow } from '../domain/crowd/typical.ts';
import { kernelSeries } from '../domain/machine/versions.ts';
import type { PublishedSource } from '../domain/result/published-schema.ts';
import type { Run } from '../domain/result/schema.ts';
import { NULL_CALL } from '../domain/trace/calls.ts';
import { TRACED_OPERATIONS } from '../domain/cost/traced-operations.ts';
import type { TraceSummary } from '../domain/trace/path.ts';
import { MAIN_CPU, MAIN_KERNEL } from '../domain/trace/set.ts';
import { loadPublished } from './published.ts';
import { runsBesides } from './store.ts';
import { loadPaths, loadTraces } from './traces.ts';

const pricesIn = ({ id, instructions }: PublishedSource): Reference['prices'] =>
  instructions.flatMap(({ cpu, vendor, microarchitecture, unit, costs }) => {
    const { syscall, sysret, cr3_switch: cr3 } = costs;
    if (unit !== 'cycles' || !syscall || !sysret) return [];
    const pti = cr3 ? 2 * cr3 : null;
    return { source: id, cpu, vendor, microarchitecture, switch: syscall + sysret, pti };
  });

function kernelCodeIn(sources: PublishedSource[], bare: Summary[], prices: Reference['prices']) {
  const cited = publishedFigures(sources)
    .filter(({ arch, unit, heavier }) => arch === 'x86_64' && unit === 'cycles' && !heavier)
    .filter(({ mitigations, mitigated }) => mitigations === 'off' || mitigated === false)
    .map((figure) => ({ ...figure, machine: figure.cpu, cycles: figure.value }));
  const measured = bare.map((row) => ({ ...row, cpu: row.cpuName }));
  return [...cited, ...measured].flatMap(({ machine, kernel, cycles, ...core }) => {
    const price = publishedPrice('switch', core, prices);
    if (!price || !machine || !kernel || !cycles || cycles <= price.value) return [];
    return { machine, kernel: kernelSeries(kernel), cycles: Math.round(cycles - price.value) };
  });
}

/** An operation has counts once every call in it has been traced. */
function countsIn(traces: TraceSummary[]): Reference['counts'] {
  const onMain = traces.filter(({ kernel }) => kernel === MAIN_KERNEL);
  const entries = Object.entries(TRACED_OPERATIONS).flatMap(([operation, calls]) => {
    const found = calls.flatMap((call) => onMain.find((trace) => trace.call === call) ?? []);
    const total = (what: 'returns' | 'branches') => sum(found, (trace) => trace[what]);
    if (found.length < calls.length) return [];
    return [[operation, { returns: total('returns'), branches: total('branches') }] as const];
  });
  return Object.fromEntries(entries);
}

const tracesByFolder = new Map<string, TraceSummary[]>();

/** Mitigations add returns of their own, so the traces with them off are the ones to count. */
function unmitigatedTraces(folder: string): TraceSummary[] {
  const isWanted = (name: string) => name.includes(`_${MAIN_CPU}_`) && name.endsWith('_off.json');
  const traces = tracesByFolder.get(folder) ?? loadPaths(folder, loadTraces(folder, isWanted));
  tracesByFolder.set(folder, traces);
  return traces;
}

/**
 * From these runs and sources, and from all that the project ships in `projectDir`, so that a
 * gallery of one's own starts with the same evidence as ours.
 */
export function referenceFrom(
  ownRuns: Run[],
  ownSources: PublishedSource[],
  projectDir = 'results'
): Reference {
  const runs = [...ownRuns, ...runsBesides(projectDir, ownRuns)];
  const shipped = loadPublished(projectDir);
  const sources = [...new Map([...shipped, ...ownSources].map((it) => [it.id, it])).values()];
  const traces = unmitigatedTraces(join(projectDir, 'traced'));

  // One run stands for each CPU model, kernel and setting, however many were sent.
  const alike = groups(summariseAll(runs).filter(isBare), (row) => row.kin + row.mitigations);
  const bare = alike.map(([, same]) => runToShow(same));
  const runOf = new Map(runs.map((run) => [run.id, run]));
  const prices = sources.flatMap(pricesIn);
  return {
    prices,
    kernelCode: kernelCodeIn(sources, bare, prices),
    returns: traces
      .filter(({ call }) => call === NULL_CALL)
      .map(({ kernel, returns }) => ({ kernel, count: returns })),
    counts: countsIn(traces),
    bare: bare.map((row) => bareRun(row, (runOf.get(row.id) as Run).result))
  };
}
