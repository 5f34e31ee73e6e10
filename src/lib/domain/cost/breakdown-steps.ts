/** What can be named inside a part of the bar. Nothing is scaled to fit, and the rest stays unnamed. */
import { sum } from 'd3-array';
import { headlineOf } from '../result/headline.ts';
import type { Instruction, PublishedSource } from '../result/published-schema.ts';
import type { Result } from '../result/schema.ts';
import type { Part, Stage } from './breakdown.ts';
import { isReallyMore } from './difference.ts';
import { describeMachine } from '../machine/machine.ts';
import { replayedCost, syscallMitigations, whyReplayMisleads } from '../machine/mitigations.ts';
import { instructionCosts, type Citation } from './published.ts';
import { sampledShares, type SampledStage } from './sampled.ts';

export const NAMING_BASES = ['sampled', 'derived', 'replayed', 'published'] as const;

export interface PartStep {
  name: string;
  stage: Stage;
  kind: 'plain' | 'mitigation' | 'function';
  /** Null for a step that runs here but has no figure of its own. */
  cost: { cycles: number; basis: (typeof NAMING_BASES)[number]; source?: Citation } | null;
  /** Whether the cost is part of what is named: it is not if it overlaps others, or cannot fit. */
  counted: boolean;
  remark?: string;
}

/** What the parts are opened with. `times` is how often a reference kernel runs each mitigation. */
export interface Evidence {
  published: PublishedSource[];
  times: Partial<Record<string, number>>;
}

/** What libc's wrapper costs by returning, where a wrapper that jumps back is clearly cheaper. */
export function returnCycles(result: Result): number | null {
  const { cycles } = headlineOf(result);
  const { getppid_jump_back: jumping, getppid_inline: inline } = result.probes;
  if (!jumping?.cycles || !inline) return null;
  // No wrapper is cheaper than none at all, whatever noise says.
  const without = Math.max(jumping.cycles, inline.cycles);
  return isReallyMore(cycles / without) ? cycles - without : null;
}

function wrapperStep(result: Result): PartStep {
  const cycles = returnCycles(result);
  return {
    name: cycles
      ? 'Leaving the wrapper by a return'
      : 'The call through libc, less the call made inline',
    stage: 'back',
    kind: 'plain',
    cost: cycles ? { cycles, basis: 'derived' } : null,
    counted: true,
    remark: cycles
      ? 'A wrapper that jumps back spares this much. The return is predicted from what the kernel left behind, and can slow the next call’s kernel code, where a profiler then finds the time.'
      : 'A difference, not a place: the wrapper is a few instructions, but it can change how the rest is predicted.'
  };
}

function timedSteps(result: Result, { published, times }: Evidence): PartStep[] {
  const costs = instructionCosts(published, describeMachine(result.machine).microarchitecture);
  const cited = (instruction?: Instruction): PartStep['cost'] => {
    const found = costs.find((cost) => cost.instruction === instruction && cost.unit === 'cycles');
    return found ? { cycles: found.value, basis: 'published', source: found.source } : null;
  };
  const replayed = (cycles?: number): PartStep['cost'] =>
    cycles === undefined ? null : { cycles, basis: 'replayed' };
  const plain = (stage: Stage, name: string, cost: PartStep['cost'] = null): PartStep => ({
    name,
    stage,
    kind: 'plain',
    cost,
    counted: true
  });

  const mitigations = syscallMitigations(result.machine).flatMap((mitigation) => {
    // One that runs all through the kernel's code is listed once, where most of it is.
    const isSpread = mitigation.where[0] === 'handler';
    const once = replayedCost(mitigation, result)?.cycles;
    const count = isSpread ? (times[mitigation.id] ?? 1) : 1;
    const estimate = `${count} times in the whole call: an estimate from a reference kernel.`;
    return mitigation.where.slice(0, isSpread ? 1 : undefined).map((stage): PartStep => ({
      ...plain(stage, mitigation.name, replayed(once && once * count) ?? cited(mitigation.citedAs)),
      kind: 'mitigation',
      remark: whyReplayMisleads(mitigation, result.machine) ?? (count > 1 ? estimate : undefined)
    }));
  });
  const defences = (stage: Stage) => mitigations.filter((step) => step.stage === stage);
  // The replay saves and restores in one go, and the two move the same registers.
  const registers = result.probes.replay_registers;
  const half = replayed(registers && registers.cycles / 2);

  return [
    plain('way-in', 'The instruction that enters', cited('syscall')),
    plain('way-in', 'Saving registers', half),
    ...defences('way-in'),
    plain('way-in', 'Changing stacks; tracing and seccomp checks'),
    plain('handler', 'Finding and running the handler'),
    ...defences('handler'),
    plain('way-out', 'Checking for signals and other threads'),
    plain('way-out', 'Restoring registers', half),
    ...defences('way-out'),
    plain('way-out', 'The instruction that returns', cited('sysret')),
    wrapperStep(result)
  ];
}

const sampledStage = (stage: Stage): SampledStage => (stage === 'back' ? 'user' : stage);

/** Functions under this share of the call are listed together. */
const LEAST_LISTED = 0.003;

/** Only samples taken where they fell due name a function. */
function sampledSteps(stage: Stage, result: Result): PartStep[] {
  const shares = sampledShares(result).filter((each) => each.stage === stage && !each.late);
  const step = (
    name: string,
    share: number,
    kind: PartStep['kind'],
    remark?: string
  ): PartStep => ({
    name,
    stage,
    kind,
    remark,
    counted: true,
    cost: { cycles: share * headlineOf(result).cycles, basis: 'sampled' }
  });
  const isListed = (each: (typeof shares)[number]) =>
    each.share >= LEAST_LISTED && each.function !== '[other]';
  const rest = sum(shares, (each) => (isListed(each) ? 0 : each.share));
  return [
    ...shares
      .filter(isListed)
      .map(({ function: name, share, hook }) =>
        step(name, share, 'function', hook ? `A hook in every call: ${hook}.` : undefined)
      ),
    ...(rest > 0 ? [step('Other kernel functions', rest, 'plain')] : [])
  ];
}

/** `restCycles` is what no counted step accounts for. */
export function partSteps(part: Part, result: Result, evidence: Evidence) {
  const timed = timedSteps(result, evidence).filter(({ stage }) => part.stages.includes(stage));
  if (!part.cycles) return { steps: timed.map((step) => ({ ...step, cost: null })), restCycles: 0 };

  const steps = part.stages.flatMap((stage) => {
    const [own, sampled] = [
      timed.filter((step) => step.stage === stage),
      sampledSteps(stage, result)
    ];
    if (!sampled.some(({ kind }) => kind === 'function')) return own;
    // The samples already hold whatever these cost.
    const within = own.filter(({ kind }) => kind === 'mitigation');
    return [...sampled, ...within.map((step) => ({ ...step, counted: false }))];
  });

  // This machine's own figures have first call on the part, and the largest of them.
  let restCycles = part.cycles;
  const rank = ({ cost }: PartStep) => (cost?.source ? 0 : part.cycles) + (cost?.cycles ?? 0);
  for (const step of steps.toSorted((a, b) => rank(b) - rank(a))) {
    if (!step.cost || !step.counted) continue;
    step.counted = step.cost.cycles <= restCycles;
    if (step.counted) restCycles -= step.cost.cycles;
    else step.remark = 'More than this part has room for, so it is not counted.';
  }
  return { steps, restCycles };
}

/** The share of the whole call that has a name, by basis. */
export function namedShares(parts: Part[], result: Result, evidence: Evidence) {
  const steps = parts.flatMap((part) => partSteps(part, result, evidence).steps);
  return NAMING_BASES.map((basis) => ({
    basis,
    share:
      sum(steps, ({ cost, counted }) => (counted && cost?.basis === basis ? cost.cycles : 0)) /
      headlineOf(result).cycles
  })).filter(({ share }) => share > 0);
}

/** A profiler's share for the same stretch, as a second witness; null without samples. */
export function sampledShareOf(part: Part, result: Result): number | null {
  const stages = part.stages.map(sampledStage);
  return result.sampled
    ? sum(sampledShares(result), (each) => (stages.includes(each.stage) ? each.share : 0))
    : null;
}
