/** A run's null call by stage, from differences between its probes. */
import { hasCycles, mainUnit } from '../result/cycles.ts';
import { headlineOf } from '../result/headline.ts';
import type { Result } from '../result/schema.ts';
import { listed } from '../text/words.ts';
import type { Basis } from './basis.ts';
import type { TimeUnit } from '../text/units.ts';

const STAGES = ['way-in', 'handler', 'way-out', 'back'] as const;
export type Stage = (typeof STAGES)[number];

/** One or more stages of the headline call. A run's parts add up to its headline. */
export interface Part {
  name: string;
  stages: Stage[];
  /** 0 for a run that has no cycles. */
  cycles: number;
  ns: number;
  basis: Basis;
}

const STAGE_NAMES: Record<Stage, string> = {
  'way-in': 'kernel entry',
  handler: 'dispatch and handler',
  'way-out': 'kernel exit',
  back: 'return to the caller'
};

/** Where a stage's cost goes when it cannot stand alone, in the order in which that is tried. */
const NEIGHBOURS: [Stage, Stage][] = [
  ['back', 'way-out'],
  ['handler', 'way-out'],
  ['way-in', 'way-out'],
  ['way-out', 'way-in'],
  ['way-out', 'handler'],
  ['way-out', 'back']
];

const INLINE_NULL_CALLS = ['invalid_number', 'close_bad_fd', 'getpid_inline', 'getppid_inline'];

/** A boundary between parts that layouts move by more than this share of the call is not drawn. */
const MAX_BOUNDARY_ERROR = 0.01;

/** Each of these probes places the boundary between two stages, and affects no other stage. */
const BOUNDARIES: [probe: string, Stage, Stage][] = [
  ['getppid_inline', 'back', 'handler'],
  ['way_in', 'way-in', 'way-out']
];

/** The cheapest call stands for entry and exit: under seccomp an invalid number costs more. */
function cheapestCall(result: Result, unit: TimeUnit): number {
  const known = INLINE_NULL_CALLS.flatMap((id) => result.probes[id]?.[unit] ?? []);
  return known.length ? Math.min(...known) : headlineOf(result)[unit];
}

/** Kernel entry and exit together, measured: the cheapest call. */
export function entryAndExitNs(result: Result): number {
  const unit = mainUnit(result);
  const headline = headlineOf(result);
  return Math.min(1, cheapestCall(result, unit) / headline[unit]) * headline.ns;
}

/** The raw differences. They add up to the headline, but one may be zero (unknown) or negative. */
function stageCosts(result: Result): Record<Stage, number> {
  const unit = mainUnit(result);
  const headline = headlineOf(result)[unit];
  const inline = result.probes.getppid_inline?.[unit] ?? headline;
  const entryAndExit = Math.min(cheapestCall(result, unit), inline);
  const wayIn = result.probes.way_in?.[unit] ?? 0;
  return {
    'way-in': wayIn,
    handler: inline - entryAndExit,
    'way-out': entryAndExit - wayIn,
    back: headline - inline
  };
}

/** Whether the probe varies so much between layouts that another run would move its boundary. */
function isUnrepeatable(result: Result, probe: string): boolean {
  const timing = result.probes[probe];
  if (!timing?.layouts) return false;
  const error = hasCycles(result) ? (timing.error_cycles ?? 0) : timing.error_ns;
  return error > MAX_BOUNDARY_ERROR * headlineOf(result)[mainUnit(result)];
}

const total = (stages: Stage[], costs: Record<Stage, number>): number =>
  stages.reduce((sum, stage) => sum + costs[stage], 0);

export function nameOf(stages: Stage[], words = STAGE_NAMES): string {
  if (stages.length === STAGES.length) return 'the whole call';
  const names = stages.map((stage) =>
    stage === 'handler' && stages.length > 1 ? stage : words[stage]
  );
  return listed(names);
}

export function byStage(result: Result): Part[] {
  const costs = stageCosts(result);
  let groups: Stage[][] = STAGES.map((stage) => [stage]);
  const groupOf = (stage: Stage) => groups.find((group) => group.includes(stage)) ?? [];
  const merge = (own: Stage[], neighbour: Stage) => {
    if (own.includes(neighbour)) return;
    groups = groups
      .filter((group) => group !== own)
      .map((group) => (group.includes(neighbour) ? [...group, ...own] : group));
  };
  for (const [probe, stage, other] of BOUNDARIES) {
    if (isUnrepeatable(result, probe)) merge(groupOf(stage), other);
  }
  // The timestamp is taken inside a handler, so kernel entry is too long by up to a handler's length.
  if (costs['way-out'] < costs.handler) merge(groupOf('way-in'), 'way-out');
  for (const [stage, neighbour] of NEIGHBOURS) {
    if (total(groupOf(stage), costs) < 1) merge(groupOf(stage), neighbour);
  }

  const headline = headlineOf(result);
  return groups
    .map((group) => STAGES.filter((stage) => group.includes(stage)))
    .sort(([a = 'back'], [b = 'back']) => STAGES.indexOf(a) - STAGES.indexOf(b))
    .map((stages) => ({
      name: nameOf(stages),
      stages,
      cycles: hasCycles(result) ? total(stages, costs) : 0,
      ns: (total(stages, costs) / headline[mainUnit(result)]) * headline.ns,
      basis: stages.length === STAGES.length ? 'measured' : 'derived'
    }));
}
