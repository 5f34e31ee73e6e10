import { headlineOf } from '../result/headline.ts';
import type { Result } from '../result/schema.ts';
import { listed } from './lists.ts';
import type { Basis } from './basis.ts';

const STAGES = ['way-in', 'handler', 'way-out', 'back'] as const;
export type Stage = (typeof STAGES)[number];

/** One or more stages of the headline call. A run's parts add up to its headline. */
export interface Part {
  name: string;
  stages: Stage[];
  cycles: number;
  ns: number;
  basis: Basis;
}

const STAGE_NAMES: Record<Stage, string> = {
  'way-in': 'way in',
  handler: 'dispatch and handler',
  'way-out': 'way out',
  back: 'back in your code'
};

/** Where a stage's cycles go when it cannot stand alone, in the order in which that is tried. */
const NEIGHBOURS: [Stage, Stage][] = [
  ['back', 'way-out'],
  ['handler', 'way-out'],
  ['way-in', 'way-out'],
  ['way-out', 'way-in'],
  ['way-out', 'handler'],
  ['way-out', 'back']
];

const INLINE_NULL_CALLS = ['invalid_number', 'close_bad_fd', 'getpid_inline', 'getppid_inline'];

/** The cheapest call stands for the bare crossing: under seccomp an invalid number costs more. */
function bareCrossingCycles({ probes }: Result): number {
  const known = INLINE_NULL_CALLS.flatMap((id) => probes[id]?.cycles ?? []);
  return known.length ? Math.min(...known) : headlineOf({ probes }).cycles;
}

/** The raw differences. They add up to the headline, but one may be zero (unknown) or negative. */
function stageCycles(result: Result): Record<Stage, number> {
  const headline = headlineOf(result);
  const { getppid_inline: inline = headline, way_in } = result.probes;
  const crossing = Math.min(bareCrossingCycles(result), inline.cycles);
  const wayIn = way_in?.cycles ?? 0;
  return {
    'way-in': wayIn,
    handler: inline.cycles - crossing,
    'way-out': crossing - wayIn,
    back: headline.cycles - inline.cycles
  };
}

const total = (stages: Stage[], cycles: Record<Stage, number>): number =>
  stages.reduce((sum, stage) => sum + cycles[stage], 0);

function nameOf(stages: Stage[]): string {
  if (stages.length === STAGES.length) return 'the whole call';
  const names = stages.map((stage) =>
    stage === 'handler' && stages.length > 1 ? stage : STAGE_NAMES[stage]
  );
  return listed(names);
}

export function breakdown(result: Result): Part[] {
  const cycles = stageCycles(result);
  let groups: Stage[][] = STAGES.map((stage) => [stage]);
  for (const [stage, neighbour] of NEIGHBOURS) {
    const own = groups.find((group) => group.includes(stage)) ?? [];
    if (own.includes(neighbour) || total(own, cycles) >= 1) continue;
    groups = groups
      .filter((group) => group !== own)
      .map((group) => (group.includes(neighbour) ? [...group, ...own] : group));
  }

  const headline = headlineOf(result);
  return groups
    .map((group) => STAGES.filter((stage) => group.includes(stage)))
    .sort(([a = 'back'], [b = 'back']) => STAGES.indexOf(a) - STAGES.indexOf(b))
    .map((stages) => ({
      name: nameOf(stages),
      stages,
      cycles: total(stages, cycles),
      ns: (total(stages, cycles) / headline.cycles) * headline.ns,
      basis: stages.length === STAGES.length ? 'measured' : 'derived'
    }));
}

/** The share of a part that is gone in the same machine's run with mitigations off. */
export function mitigatedShare(part: Part, on: Result, off: Result): number {
  // Unless both runs split the crossing, its two ways can only be compared together.
  const whole = conceptOf(part) === 'crossing' && !(on.probes.way_in && off.probes.way_in);
  const stages = whole ? [...new Set<Stage>([...part.stages, 'way-in', 'way-out'])] : part.stages;
  const kept = total(stages, stageCycles(off)) / total(stages, stageCycles(on));
  return Math.max(0, Math.min(1, 1 - kept));
}

/** The concept whose colour a part takes. */
export function conceptOf({ stages }: Pick<Part, 'stages'>): 'crossing' | 'kernel' | 'code' {
  if (stages.includes('way-in') || stages.includes('way-out')) return 'crossing';
  return stages.includes('handler') ? 'kernel' : 'code';
}
