/** The instructions worth pointing at, each with its one sentence. */
import { byName } from './align.ts';
import { DISPATCHER, MASKS, type Phase } from './phases.ts';
import type { Step } from './steps.ts';

interface Context {
  phase: Phase;
  next: Step | undefined;
  /** Its function has not run this mnemonic before. */
  isFirstHere: boolean;
}

interface Note {
  name: string;
  says: string;
  /** Only its first occurrence is marked. */
  once?: true;
  marks: (step: Step, context: Context) => boolean;
}

const setsTables = ({ detail }: Step) => /^to (cr3|ttbr[01]_el1)$/.test(detail);
const stackAfter = ({ changes }: Step) => changes.rsp ?? changes.sp ?? '';
const COPIES_FOR_USER = /^(vfs_read|read_zero)|(copy_(to|from)|strncpy_from|clear)_user/;

// prettier-ignore
export const NOTES = {
  trap: {
    name: 'The trap', says: 'One instruction raises the privilege, turns interrupts off, and keeps the return address and flags.',
    marks: (_, { phase }) => phase === 'trap'
  },
  return: {
    name: 'The return', says: 'One instruction lowers the privilege, brings back the flags and jumps to the return address.',
    marks: (_, { phase }) => phase === 'return'
  },
  'per-cpu': {
    name: 'Per-CPU data', says: 'Swaps your GS base with the kernel’s, through which it finds this CPU’s own data.',
    marks: ({ mnemonic }) => mnemonic === 'swapgs'
  },
  'kernel-tables': {
    name: 'The kernel’s page tables', says: 'Your page tables leave the kernel out, so it switches to its own.',
    marks: (step, { phase }) => phase === 'arrive' && setsTables(step)
  },
  'user-tables': {
    name: 'Your page tables', says: 'Back to page tables in which the kernel is all but absent.',
    marks: (step, { phase }) => phase === 'depart' && setsTables(step)
  },
  'other-tables': {
    name: 'Another address space', says: 'From here on, user addresses mean the other process’s memory.',
    marks: (step, { phase }) => phase === 'switch' && setsTables(step)
  },
  'kernel-stack': {
    name: 'The kernel’s stack', says: 'The kernel cannot trust your stack, and works on its own. On x86 it must load that by hand.', once: true,
    marks: (step, { phase }) => phase === 'arrive' && step.mnemonic === 'mov' && stackAfter(step).startsWith('0xffff')
  },
  'other-process': {
    name: 'The context switch', says: 'The stack pointer moves to the other process’s kernel stack: this is the instant of the switch.', once: true,
    marks: (step) => /^(__switch_to_asm|cpu_switch_to)$/.test(step.function) && step.mnemonic === 'mov' && stackAfter(step) !== ''
  },
  'user-stack': {
    name: 'Your stack', says: 'The stack pointer is yours again, a moment before the privilege is.', once: true,
    marks: (step, { phase }) => phase === 'depart' && stackAfter(step).startsWith('0x7f')
  },
  'interrupts-on': {
    name: 'Interrupts on', says: 'Only now can the kernel be interrupted, or be seen by a timer’s profiler.', once: true,
    marks: (step, { phase, next }) => phase === 'enter' && !step.interrupts && next?.interrupts === true
  },
  'interrupts-off': {
    name: 'Interrupts off', says: 'Nothing may arrive between the last check for work and the return.', once: true,
    marks: (step, { phase, next }) => phase === 'leave' && step.interrupts && next?.interrupts === false
  },
  filter: {
    name: 'Your filter', says: 'The filter runs, as machine code that the kernel compiled from it.', once: true,
    marks: (step, { phase }) => phase === 'filter' && step.function === '[generated]'
  },
  mask: {
    name: 'The number’s mask', says: 'Keeps even a mispredicted call number within bounds. No switch turns this off.', once: true,
    marks: (step, { phase }) => phase === 'dispatch' && MASKS.includes(step.mnemonic)
  },
  'dispatch-table': {
    name: 'Through the table', says: 'Calls the handler whose address the table holds at this number.', once: true,
    marks: (step, { phase, next }) => phase === 'dispatch' && DISPATCHER.test(step.function) &&
      (step.detail === 'indirect' || /indirect.*thunk|generated/.test(next?.function ?? ''))
  },
  'dispatch-switch': {
    name: 'Through the switch', says: 'Since 2024, x86 compiles the table into a tree of comparisons, with no indirect jump for an attacker to steer.', once: true,
    marks: (step) => step.function === 'x64_sys_call' && step.mnemonic === 'cmp'
  },
  handler: {
    name: 'The handler', says: 'The first instruction that is particular to this call.', once: true,
    marks: (_, { phase }) => phase === 'handler'
  },
  'pointer-check': {
    name: 'The pointer’s check', says: 'Loads the highest user address, to check that your buffer lies below it and not in the kernel. A bad pointer fails the call with EFAULT.',
    marks: (step, { isFirstHere }) => COPIES_FOR_USER.test(step.function) && step.mnemonic === 'movabs' && isFirstHere
  },
  'user-memory': {
    name: 'Touching your memory', says: 'The CPU bars the kernel from user memory, until this lifts the bar for one copy.',
    marks: ({ mnemonic }) => mnemonic === 'stac'
  },
  'stack-offset': {
    name: 'A random offset', says: 'Reads the time-stamp counter, to shift the next call’s stack by an amount that is hard to guess.',
    marks: ({ mnemonic }, { phase }) => phase === 'leave' && mnemonic === 'rdtsc'
  },
  clock: {
    name: 'The clock', says: 'Reads the CPU’s counter, which a page shared by the kernel turns into the time.',
    marks: ({ mnemonic, detail }, { phase }) => phase === 'vdso' && (/^rdtscp?$/.test(mnemonic) || detail.startsWith('from cntvct'))
  },
  buffers: {
    name: 'Buffer clearing', says: 'One instruction, which microcode has taught to overwrite the core’s internal buffers.',
    marks: ({ mnemonic }) => mnemonic === 'verw'
  },
  'control-register': {
    name: 'A control register', says: 'Writes a model-specific register, for which the CPU finishes all that came before.',
    marks: ({ mnemonic }, { phase }) => mnemonic === 'wrmsr' && (phase === 'save' || phase === 'restore')
  },
  errno: {
    name: 'errno', says: 'The kernel returned a negative error number. The C library stores it in errno, and gives you −1.', once: true,
    marks: ({ mnemonic }, { phase }) => phase === 'back' && mnemonic === 'neg'
  }
} as const satisfies Record<string, Note>;

export type NoteId = keyof typeof NOTES;

export function notesOf(steps: Step[], phases: Phase[]): (NoteId | null)[] {
  const pending = new Map(Object.entries(NOTES) as [NoteId, Note][]);
  const seen = new Set<string>();
  return steps.map((step, at) => {
    const context = {
      phase: phases[at] as Phase,
      next: steps[at + 1],
      isFirstHere: !seen.has(byName(step))
    };
    seen.add(byName(step));
    const [id = null, note] = [...pending].find(([, { marks }]) => marks(step, context)) ?? [];
    if (id && note?.once) pending.delete(id);
    return id;
  });
}
