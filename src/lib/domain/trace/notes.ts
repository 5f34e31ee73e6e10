/** The instructions worth pointing at, each with its one sentence. */
import { byName } from './align.ts';
import type { Arch } from './schema.ts';
import { DISPATCHER, MASKS, type Stage } from './stages.ts';
import { countedRange, type Step } from './steps.ts';

interface Context {
  stage: Stage;
  next: Step | undefined;
  isTrap: boolean;
  isLast: boolean;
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
    marks: (_, { isTrap }) => isTrap
  },
  return: {
    name: 'The return', says: 'One instruction lowers the privilege, brings back the flags and jumps to the return address.',
    marks: (_, { isLast }) => isLast
  },
  'per-cpu': {
    name: 'Per-CPU data', says: 'Swaps your GS base with the kernel’s, through which it finds this CPU’s own data.',
    marks: ({ mnemonic }) => mnemonic === 'swapgs'
  },
  'kernel-tables': {
    name: 'The kernel’s page tables', says: 'Your page tables leave the kernel out, so it switches to its own.',
    marks: (step, { stage }) => stage === 'trap' && setsTables(step)
  },
  'user-tables': {
    name: 'Your page tables', says: 'Back to page tables in which the kernel is all but absent.',
    marks: (step, { stage }) => stage === 'return' && setsTables(step)
  },
  'other-tables': {
    name: 'Another address space', says: 'From here on, user addresses mean the other process’s memory.',
    marks: (step, { stage }) => stage === 'switch' && setsTables(step)
  },
  'kernel-stack': {
    name: 'The kernel’s stack', says: 'The kernel cannot trust your stack, and works on its own. On x86 it must load that by hand.', once: true,
    marks: (step, { stage }) => stage === 'trap' && step.mnemonic === 'mov' && stackAfter(step).startsWith('0xffff')
  },
  'other-process': {
    name: 'The switch', says: 'The stack pointer moves to the other process’s kernel stack: this is the instant of the switch.', once: true,
    marks: (step) => /^(__switch_to_asm|cpu_switch_to)$/.test(step.function) && step.mnemonic === 'mov' && stackAfter(step) !== ''
  },
  'user-stack': {
    name: 'Your stack', says: 'The stack pointer is yours again, a moment before the privilege is.', once: true,
    marks: (step, { stage }) => stage === 'return' && stackAfter(step).startsWith('0x7f')
  },
  'interrupts-on': {
    name: 'Interrupts on', says: 'Only now can the kernel be interrupted, or be seen by a timer’s profiler.', once: true,
    marks: (step, { stage, next }) => stage === 'enter' && !step.interrupts && next?.interrupts === true
  },
  'interrupts-off': {
    name: 'Interrupts off', says: 'Nothing may arrive between the last check for work and the return.', once: true,
    marks: (step, { stage, next }) => stage === 'leave' && step.interrupts && next?.interrupts === false
  },
  filter: {
    name: 'Your filter', says: 'The filter runs, as machine code that the kernel compiled from it.', once: true,
    marks: (step, { stage }) => stage === 'filter' && step.function === '[generated]'
  },
  mask: {
    name: 'The number’s mask', says: 'Keeps even a mispredicted call number within bounds. No switch turns this off.', once: true,
    marks: (step, { stage }) => stage === 'dispatch' && MASKS.includes(step.mnemonic)
  },
  'dispatch-table': {
    name: 'Through the table', says: 'Calls the handler whose address the table holds at this number.', once: true,
    marks: (step, { stage, next }) => stage === 'dispatch' && DISPATCHER.test(step.function) &&
      (step.detail === 'indirect' || /indirect.*thunk|generated/.test(next?.function ?? ''))
  },
  'dispatch-switch': {
    name: 'Through the switch', says: 'A tree of comparisons finds the handler, with no indirect jump for an attacker to steer.', once: true,
    marks: (step) => step.function === 'x64_sys_call' && step.mnemonic === 'cmp'
  },
  handler: {
    name: 'The handler', says: 'The first instruction that is particular to this call.', once: true,
    marks: (_, { stage }) => stage === 'handler'
  },
  'pointer-check': {
    name: 'The pointer’s check', says: 'Loads the highest user address, to check that your buffer lies below it and not in the kernel.',
    marks: (step, { isFirstHere }) => COPIES_FOR_USER.test(step.function) && step.mnemonic === 'movabs' && isFirstHere
  },
  'user-memory': {
    name: 'Touching your memory', says: 'The CPU bars the kernel from user memory, until this lifts the bar for one copy.',
    marks: ({ mnemonic }) => mnemonic === 'stac'
  },
  'stack-offset': {
    name: 'A random offset', says: 'Reads the time-stamp counter, to shift the next call’s stack by an amount that is hard to guess.',
    marks: ({ mnemonic }, { stage }) => stage === 'leave' && mnemonic === 'rdtsc'
  },
  clock: {
    name: 'The clock', says: 'Reads the CPU’s counter, which a page shared by the kernel turns into the time.',
    marks: ({ mnemonic, detail }, { stage }) => stage === 'vdso' && (/^rdtscp?$/.test(mnemonic) || detail.startsWith('from cntvct'))
  },
  buffers: {
    name: 'Buffer clearing', says: 'One instruction, which microcode has taught to overwrite the core’s internal buffers.',
    marks: ({ mnemonic }) => mnemonic === 'verw'
  },
  'control-register': {
    name: 'A control register', says: 'Writes a model-specific register, for which the CPU finishes all that came before.',
    marks: ({ mnemonic }, { stage }) => mnemonic === 'wrmsr' && (stage === 'save' || stage === 'restore')
  },
  errno: {
    name: 'errno', says: 'The kernel returned a negative error number. The C library stores it in errno, and gives you −1.', once: true,
    marks: ({ mnemonic }, { stage }) => stage === 'back' && mnemonic === 'neg'
  }
} as const satisfies Record<string, Note>;

export type NoteId = keyof typeof NOTES;

export function notesOf(arch: Arch, steps: Step[], stages: Stage[]): (NoteId | null)[] {
  const [trap, end] = countedRange(arch, steps);
  const pending = new Map(Object.entries(NOTES) as [NoteId, Note][]);
  const seen = new Set<string>();
  return steps.map((step, at) => {
    const context = {
      stage: stages[at] as Stage,
      next: steps[at + 1],
      isTrap: end > 0 && at === trap,
      isLast: at === end - 1,
      isFirstHere: !seen.has(byName(step))
    };
    seen.add(byName(step));
    const [id = null, note] = [...pending].find(([, { marks }]) => marks(step, context)) ?? [];
    if (id && note?.once) pending.delete(id);
    return id;
  });
}
