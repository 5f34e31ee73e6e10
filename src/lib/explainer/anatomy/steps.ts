import type { Stage } from '../../analysis/breakdown.ts';

export interface CpuState {
  privilege: string;
  stack: string;
  'page tables': string;
  registers: string;
}

export interface Step {
  name: string;
  text: string;
  /** The part of the measured bar that it belongs to. */
  stage: Stage;
  state: CpuState;
}

type Change = Omit<Step, 'state'> & { sets: Partial<CpuState> };

const X86 = {
  user: 'user (ring 3)',
  kernel: 'kernel (ring 0)',
  loaded: 'rax holds 110',
  number: 'puts 110, the number of getppid, in the register rax',
  enter:
    'The syscall instruction notes where to return to, raises the privilege level and jumps to the one address the kernel has chosen.',
  stack: 'The kernel cannot trust your stack, so it moves to its own.',
  answer: 'rax holds the answer',
  leave: 'sysret'
};

const ARM64 = {
  user: 'user (EL0)',
  kernel: 'kernel (EL1)',
  loaded: 'x8 holds 173',
  number: 'puts 173, the number of getppid, in the register x8',
  enter:
    'The svc instruction notes where to return to, raises the privilege level and jumps to the kernel’s vector table.',
  stack:
    'The kernel cannot trust your stack. On arm64 the CPU has already changed to the kernel’s own.',
  answer: 'x0 holds the answer',
  leave: 'eret'
};

const TABLES = {
  isolated: {
    user: 'yours alone',
    kernel: 'the kernel’s too',
    text: 'This machine isolates page tables, so it changes those as well.'
  },
  shared: {
    user: 'shared',
    kernel: 'shared',
    text: 'This machine does not isolate page tables, so they stay as they are.'
  },
  unknown: {
    user: 'yours',
    kernel: 'changed if isolated',
    text: 'If page tables are isolated, it changes those as well.'
  }
};

/** `defences` names the mitigations that this machine runs in a stage. */
export function stepsOf(
  arch: string | null,
  isolation: boolean | null,
  defences: (stage: Stage) => string[]
): Step[] {
  const cpu = arch === 'aarch64' ? ARM64 : X86;
  const tables = TABLES[isolation === null ? 'unknown' : isolation ? 'isolated' : 'shared'];
  const paid = (stage: Stage): string => {
    const names = defences(stage);
    return names.length ? ` Defences that this machine runs here: ${names.join(', ')}.` : '';
  };

  const changes: Change[] = [
    {
      name: 'Ask',
      stage: 'way-in',
      text: `Your code ${cpu.number}. A call with arguments would put them in registers too.`,
      sets: {}
    },
    {
      name: 'Enter',
      stage: 'way-in',
      text: cpu.enter,
      sets: { privilege: cpu.kernel, ...(cpu === ARM64 && { stack: 'the kernel’s' }) }
    },
    {
      name: 'Move house',
      stage: 'way-in',
      text: `${cpu.stack} ${tables.text}`,
      sets: { stack: 'the kernel’s', 'page tables': tables.kernel }
    },
    {
      name: 'Save',
      stage: 'way-in',
      text: `Your registers are saved and then cleared. A tracer, an audit rule or a seccomp filter gets its look at the call.${paid('way-in')}`,
      sets: { registers: 'saved, then cleared' }
    },
    {
      name: 'Do the work',
      stage: 'handler',
      text: `The number selects a handler, which looks up your parent’s id. This is the only step that you asked for.${paid('handler')}`,
      sets: { registers: 'in the kernel’s use' }
    },
    {
      name: 'Tidy up',
      stage: 'way-out',
      text: 'Is a signal pending? Should another thread run? If not, your registers are put back, with the answer among them.',
      sets: { registers: cpu.answer }
    },
    {
      name: 'Leave',
      stage: 'way-out',
      text: `The stack goes back to yours, and ${cpu.leave} lowers the privilege level.${paid('way-out')}`,
      sets: { privilege: cpu.user, stack: 'yours', 'page tables': tables.user }
    },
    {
      name: 'Carry on',
      stage: 'back',
      text: 'The C library checks for an error and returns. Even that can be slow, if the CPU no longer predicts where the return leads.',
      sets: {}
    }
  ];

  let state: CpuState = {
    privilege: cpu.user,
    stack: 'yours',
    'page tables': tables.user,
    registers: cpu.loaded
  };
  return changes.map(({ sets, ...step }) => ({ ...step, state: (state = { ...state, ...sets }) }));
}
