/** Divides a trace into phases, each of which is part of one of the five stages. */
import type { Arch } from './schema.ts';
import type { Stage } from './stages.ts';
import { countedRange, type Step } from './steps.ts';

// prettier-ignore
export const PHASES = {
  call: { stage: 'user', name: 'The C library', does: 'It puts the call’s number and arguments in registers. The number is all that names a call.' },
  vdso: { stage: 'user', name: 'The vDSO', does: 'The C library calls code that the kernel has mapped into your process. That code reads the clock, with no mode switch.' },
  trap: { stage: 'switch', name: 'The trap', does: 'One instruction raises the privilege and jumps to an address that the kernel chose at boot. You cannot choose where it lands.' },
  arrive: { stage: 'entry', name: 'Changing stacks', does: 'The kernel cannot trust your stack, so it finds its own.' },
  save: { stage: 'entry', name: 'Saving registers', does: 'Your registers go onto the kernel’s stack, and are cleared so that nothing of yours steers the kernel.' },
  enter: { stage: 'entry', name: 'Entry checks', does: 'Interrupts come back on, and the kernel asks whether a tracer, a filter or an audit wants this call.' },
  filter: { stage: 'entry', name: 'The filter', does: 'Seccomp decides whether this process may make this call.' },
  dispatch: { stage: 'entry', name: 'Dispatch', does: 'The number is looked up in the system call table, which leads to its handler. One past the table’s end gets ENOSYS.' },
  handler: { stage: 'handler', name: 'The call’s own work', does: 'The kernel does what you asked for, with the locks and checks that this takes.' },
  schedule: { stage: 'handler', name: 'The scheduler', does: 'There is nothing to read, so your thread blocks: it sleeps in mid-call, and another is chosen.' },
  switch: { stage: 'handler', name: 'The context switch', does: 'Page tables, stack and registers become the other process’s.' },
  leave: { stage: 'exit', name: 'Exit checks', does: 'With interrupts off again, the kernel looks for signals, and for a process more deserving of the CPU.' },
  restore: { stage: 'exit', name: 'Restoring registers', does: 'The saved registers come back, with the result in place of one.' },
  depart: { stage: 'exit', name: 'Leaving the kernel’s stack', does: 'The last of the kernel’s state is put away.' },
  return: { stage: 'switch', name: 'The return', does: 'One instruction lowers the privilege, and jumps back into your program.' },
  back: { stage: 'user', name: 'The C library', does: 'It checks the result. One from −4095 to −1 is an error: that goes into errno, and you get −1.' }
} as const satisfies Record<string, { stage: Stage; name: string; does: string }>;

export type Phase = keyof typeof PHASES;

const FIRST_IN_C = /^(do_syscall_64|el0(t_64)?_sync_handler)/;
export const DISPATCHER = /^(do_syscall_64|invoke_syscall|el0_svc_common)/;
const HANDLER = /^(__(x64|ia32|arm64|do|se)_sys_|(sys|do)_ni_syscall)/;
const FILTER = /seccomp|secure_computing/;
const SWITCH = /^(switch_mm|__switch_to|cpu_switch_to|finish_task_switch)/;
/** Turns the comparison of the call's number into a mask, so that speculation stays in bounds. */
export const MASKS = ['sbb', 'sbc', 'ngc'];
/** The comparisons and the branch that come before that mask. */
const BOUNDS_CHECK = 3;
/** This many restores in a row are the kernel's exit, because no C function restores so many. */
const WHOLE_FRAME = 8;

const saves = ({ mnemonic }: Step) => mnemonic === 'push' || mnemonic === 'stp';
const restores = ({ mnemonic }: Step) => mnemonic === 'pop' || mnemonic === 'ldp';

/** A phase whose landmark a kernel lacks is left out: its steps stay with the phase before. */
export function phasesOf(arch: Arch, steps: Step[]): Phase[] {
  const phases = steps.map((): Phase => 'call');
  const first = (from: number, test: (step: Step, at: number) => boolean) =>
    from < 0 ? -1 : steps.findIndex((step, at) => at >= from && test(step, at));
  const within = (pattern: RegExp) => (step: Step) => pattern.test(step.function);
  const begin = (phase: Phase, at: number) => at >= 0 && phases.fill(phase, at);
  const span = (phase: Phase, pattern: RegExp) => {
    const from = steps.findIndex(within(pattern));
    if (from >= 0) phases.fill(phase, from, steps.findLastIndex(within(pattern)) + 1);
  };

  const [trap, end] = countedRange(arch, steps);
  if (end === 0) return phases.fill('vdso');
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
  begin('arrive', trap + 1);
  begin('save', first(trap, saves));
  begin('enter', enter);
  begin('dispatch', dispatch);
  begin('handler', handler);
  begin('leave', leave);
  begin('restore', restore);
  begin(
    'depart',
    first(frame, (step) => !restores(step))
  );
  begin('return', end - 1);
  begin('back', end);
  span('filter', FILTER);
  span('schedule', /^schedule$/);
  span('switch', SWITCH);
  return phases;
}
