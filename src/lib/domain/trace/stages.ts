/** Divides a trace into the stretches of its story. */
import type { Arch } from './schema.ts';
import { countedRange, type Step } from './steps.ts';

export const STAGES = {
  call: {
    name: 'Your code',
    does: 'The C library puts the call’s number and arguments in registers.'
  },
  vdso: {
    name: 'The vDSO',
    does: 'Code that the kernel lent your process reads the clock, with no crossing at all.'
  },
  trap: {
    name: 'The trap',
    does: 'The CPU raises its privilege and jumps to the kernel’s one entrance, which finds a stack of its own.'
  },
  save: {
    name: 'Save',
    does: 'Your registers go onto the kernel’s stack, and are cleared so that nothing of yours steers the kernel.'
  },
  enter: {
    name: 'Entry checks',
    does: 'Interrupts come back on, and the kernel asks whether a tracer, a filter or an audit wants this call.'
  },
  filter: { name: 'The filter', does: 'Seccomp decides whether this process may make this call.' },
  dispatch: { name: 'Dispatch', does: 'The number is checked, and leads to its handler.' },
  handler: { name: 'The handler', does: 'The kernel does what you asked for.' },
  schedule: {
    name: 'The scheduler',
    does: 'There is nothing to read, so your process sleeps and another is chosen.'
  },
  switch: {
    name: 'The switch',
    does: 'Page tables, stack and registers become the other process’s.'
  },
  leave: {
    name: 'Exit checks',
    does: 'With interrupts off again, the kernel looks for signals, and for a process more deserving of the CPU.'
  },
  restore: {
    name: 'Restore',
    does: 'The saved registers come back, with the result in place of one.'
  },
  return: {
    name: 'The return',
    does: 'The kernel leaves its stack, and the CPU lowers its privilege.'
  },
  back: {
    name: 'Back in user code',
    does: 'The C library checks the result for an error, and returns.'
  }
} as const;

export type Stage = keyof typeof STAGES;

const FIRST_IN_C = /^(do_syscall_64|el0(t_64)?_sync_handler)/;
export const DISPATCHER = /^(do_syscall_64|invoke_syscall|el0_svc_common)/;
const HANDLER = /^(__(x64|ia32|arm64|do|se)_sys_|(sys|do)_ni_syscall)/;
const FILTER = /seccomp|secure_computing/;
const SWITCH = /^(switch_mm|__switch_to|cpu_switch_to|finish_task_switch)/;
/** Turns the comparison of the call's number into a mask, so that speculation stays in bounds. */
export const MASKS = ['sbb', 'sbc', 'ngc'];
/** The comparisons and the branch that come before that mask. */
const BOUNDS_CHECK = 3;
/** More restoring in a row than any C function does. */
const WHOLE_FRAME = 8;

const saves = ({ mnemonic }: Step) => mnemonic === 'push' || mnemonic === 'stp';
const restores = ({ mnemonic }: Step) => mnemonic === 'pop' || mnemonic === 'ldp';

/** A stage whose landmark a kernel lacks is left out: its steps stay with the stage before. */
export function stagesOf(arch: Arch, steps: Step[]): Stage[] {
  const stages = steps.map((step): Stage => (step.function === '[vdso]' ? 'vdso' : 'call'));
  const first = (from: number, test: (step: Step, at: number) => boolean) =>
    from < 0 ? -1 : steps.findIndex((step, at) => at >= from && test(step, at));
  const within = (pattern: RegExp) => (step: Step) => pattern.test(step.function);
  const begin = (stage: Stage, at: number) => at >= 0 && stages.fill(stage, at);
  const span = (stage: Stage, pattern: RegExp) => {
    const from = steps.findIndex(within(pattern));
    if (from >= 0) stages.fill(stage, from, steps.findLastIndex(within(pattern)) + 1);
  };

  const [trap, end] = countedRange(arch, steps);
  if (end === 0) {
    if (stages.includes('vdso')) begin('back', stages.lastIndexOf('vdso') + 1);
    return stages;
  }
  const enter = first(trap, within(FIRST_IN_C));
  const handler = first(enter, within(HANDLER));
  const dispatches = (mnemonics: string[]) => (step: Step) =>
    within(DISPATCHER)(step) && step.interrupts && mnemonics.includes(step.mnemonic);
  const mask = first(enter, dispatches(MASKS));
  // An invalid number fails the comparison, and may reach neither the mask nor a handler.
  const dispatch = mask >= 0 ? mask - BOUNDS_CHECK : first(enter, dispatches(['cmp']));
  const leave =
    handler >= 0 ? first(handler, within(DISPATCHER)) : first(dispatch, within(/exit_to_user/));
  const restore = first(leave, (step) => step.depth === 0);
  const frame = first(restore, (_, at) => steps.slice(at, at + WHOLE_FRAME).every(restores));

  begin('trap', trap);
  begin('save', first(trap, saves));
  begin('enter', enter);
  begin('dispatch', dispatch);
  begin('handler', handler);
  begin('leave', leave);
  begin('restore', restore);
  begin(
    'return',
    first(frame, (step) => !restores(step))
  );
  begin('back', end);
  span('filter', FILTER);
  span('schedule', /^schedule$/);
  span('switch', SWITCH);
  return stages;
}
