/** What can be named inside a part of the bar. Nothing is scaled to fit, and the rest stays unnamed. */
import type { Instruction, PublishedSource } from '../result/published-schema.ts';
import type { Result } from '../result/schema.ts';
import type { Basis } from './basis.ts';
import type { Part, Stage } from './breakdown.ts';
import { describeMachine } from './machine.ts';
import { replayedCost, syscallMitigations } from './mitigations.ts';
import { instructionCosts, type Citation } from './published.ts';

export interface PartStep {
  name: string;
  stage: Stage;
  isMitigation: boolean;
  /** Null for a step that runs here but has no figure of its own. */
  cost: { cycles: number; basis: Basis; source?: Citation } | null;
}

function allSteps(result: Result, sources: PublishedSource[]): PartStep[] {
  const costs = instructionCosts(sources, describeMachine(result.machine).microarchitecture);
  const published = (instruction?: Instruction): PartStep['cost'] => {
    const found = costs.find((cost) => cost.instruction === instruction && cost.unit === 'cycles');
    return found ? { cycles: found.value, basis: 'published', source: found.source } : null;
  };
  const replayed = (cycles?: number): PartStep['cost'] =>
    cycles === undefined ? null : { cycles, basis: 'replayed' };
  const plain = (stage: Stage, name: string, cost: PartStep['cost'] = null): PartStep => ({
    name,
    stage,
    isMitigation: false,
    cost
  });

  const mitigations = syscallMitigations(result.machine).flatMap((mitigation) =>
    mitigation.where.map((stage, order): PartStep => {
      const replay = order === 0 ? replayed(replayedCost(mitigation, result)?.cycles) : null;
      const cited = published(mitigation.citedAs);
      return { name: mitigation.name, stage, isMitigation: true, cost: replay ?? cited };
    })
  );
  const defences = (stage: Stage) => mitigations.filter((step) => step.stage === stage);
  // The replay saves and restores in one go, and the two move the same registers.
  const registers = result.probes.replay_registers;
  const half = replayed(registers && registers.cycles / 2);

  return [
    plain('way-in', 'The instruction that enters', published('syscall')),
    plain('way-in', 'Saving registers', half),
    ...defences('way-in'),
    plain('way-in', 'Changing stacks; tracing and seccomp checks'),
    plain('handler', 'Finding and running the handler'),
    ...defences('handler'),
    plain('way-out', 'Checking for signals and other threads'),
    plain('way-out', 'Restoring registers', half),
    ...defences('way-out'),
    plain('way-out', 'The instruction that returns', published('sysret')),
    plain('back', 'The C library’s wrapper, and the first return after the call')
  ];
}

/** `restCycles` is what no step accounts for; negative when the steps, timed apart, exceed the part. */
export function partSteps(part: Part, result: Result, sources: PublishedSource[]) {
  const steps = allSteps(result, sources).filter(({ stage }) => part.stages.includes(stage));
  if (!part.cycles) return { steps: steps.map((step) => ({ ...step, cost: null })), restCycles: 0 };
  const named = steps.reduce((sum, { cost }) => sum + (cost?.cycles ?? 0), 0);
  return { steps, restCycles: part.cycles - named };
}
