/** A trace's rows with names on them, and the stretch of them that counts as the call. */
import type { Arch, Registers, StepRow, Trace } from './schema.ts';

export interface Step {
  function: string;
  offset: number;
  mnemonic: string;
  detail: string;
  depth: number;
  level: 0 | 1 | 3;
  interrupts: boolean;
  changes: Registers;
}

const USER_LEVEL = { x86_64: 3, aarch64: 0 } as const;

export const inKernel = (arch: Arch, step: Pick<Step, 'level'>) => step.level !== USER_LEVEL[arch];

export const toRow = (step: Step): StepRow => [
  step.function,
  step.offset,
  step.mnemonic,
  step.detail,
  step.depth,
  step.level,
  step.interrupts,
  step.changes
];

export const stepsOf = ({ steps }: Pick<Trace, 'steps'>): Step[] =>
  steps.map(([name, offset, mnemonic, detail, depth, level, interrupts, changes]) => ({
    function: name,
    offset,
    mnemonic,
    detail,
    depth,
    level,
    interrupts,
    changes
  }));

/** From the call's own instruction to just past the kernel's return. Empty for the vDSO. */
export function countedRange(arch: Arch, steps: Step[]): [number, number] {
  const first = steps.findIndex((step) => inKernel(arch, step));
  if (first < 0) return [0, 0];
  return [first - 1, steps.findLastIndex((step) => inKernel(arch, step)) + 1];
}

export function countedSteps(trace: Pick<Trace, 'arch' | 'steps'>): Step[] {
  const steps = stepsOf(trace);
  return steps.slice(...countedRange(trace.arch, steps));
}
