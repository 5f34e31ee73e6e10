/** The machine as each instruction leaves it, for a figure to show while the reader scrubs. */
import type { Path } from './path.ts';
import type { Registers } from './schema.ts';
import { inKernel, type Step } from './steps.ts';

export const STACKS = {
  user: 'Your stack',
  kernel: 'The kernel’s stack for your thread',
  entry: 'This CPU’s entry stack',
  none: 'None: the register is borrowed',
  'other-kernel': 'The kernel’s stack for the other process',
  'other-user': 'The other process’s stack'
} as const;

export const TABLES = {
  shared: 'Yours, with the kernel mapped too',
  user: 'Yours, without the kernel',
  kernel: 'The kernel’s copy of yours',
  other: 'The other process’s'
} as const;

/** What each recorded register is for. A value that is no part of the call is recorded as null. */
export const REGISTERS: Record<string, string> = {
  rax: 'call number, then result',
  rcx: 'return address',
  r11: 'saved flags',
  rsp: 'stack pointer',
  gs_base: 'per-CPU data',
  cr3: 'page tables',
  x8: 'call number',
  x0: 'first argument, then result',
  sp: 'stack pointer',
  elr_el1: 'return address',
  spsr_el1: 'saved flags',
  ttbr0_el1: 'your page tables',
  ttbr1_el1: 'the kernel’s page tables'
};

export interface MachineState {
  level: Step['level'];
  inKernel: boolean;
  interrupts: boolean;
  stack: keyof typeof STACKS;
  tables: keyof typeof TABLES;
  registers: Registers;
}

function stackAt(pointer: bigint, switched: boolean): MachineState['stack'] {
  if (pointer >> 40n === 0xfffffen) return 'entry';
  if (pointer >> 48n === 0xffffn) return switched ? 'other-kernel' : 'kernel';
  // Under page-table isolation, x86 passes the tables' address through the stack pointer.
  if (pointer < 1n << 40n) return 'none';
  return switched ? 'other-user' : 'user';
}

/** Returns the state that each mark leaves behind. */
export function statesOf({ marks, registers: start, recorded }: Path): MachineState[] {
  const isolated = marks.some(({ note }) => note === 'kernel-tables');
  let registers = start;
  let tables: MachineState['tables'] = isolated ? 'user' : 'shared';
  let switched = false;
  return marks.map((mark, at) => {
    registers = { ...registers, ...mark.changes };
    switched ||= mark.note === 'other-process';
    if (mark.note === 'kernel-tables') tables = 'kernel';
    if (mark.note === 'other-tables') tables = 'other';
    if (mark.note === 'user-tables' && tables !== 'other') tables = 'user';
    const { level, interrupts } = marks[at + 1] ?? mark;
    const stack = stackAt(BigInt(registers.rsp ?? registers.sp ?? 0), switched);
    return {
      level,
      inKernel: inKernel(recorded.arch, { level }),
      interrupts,
      stack,
      tables,
      registers
    };
  });
}
