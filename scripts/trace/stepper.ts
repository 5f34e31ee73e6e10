/** Steps a stopped guest through its next traced_*() function, wherever that leads. */
import { MAX_STEPS, type Arch } from '../../src/lib/trace/schema.ts';
import { inKernel } from '../../src/lib/trace/steps.ts';
import type { Stub } from './gdb.ts';
import { instructionAt, type Instruction } from './instruction.ts';
import type { Stepped } from './stepped.ts';
import { EFLAGS, INTERRUPT_FLAG, type State, type StateReader } from './processors.ts';
import type { Symbols } from './symbols.ts';

interface Names {
  program: Symbols;
  kernel: Symbols;
}

const PAGE = 4096n;

/** Code without a symbol is the vDSO, or was made by the kernel as it ran: a filter, a thunk. */
function placeOf(arch: Arch, names: Names, state: State) {
  const [symbols, nameless] = inKernel(arch, state)
    ? [names.kernel, '[generated]']
    : [names.program, '[vdso]'];
  return symbols.placeOf(state.pc) ?? { function: nameless, offset: Number(state.pc % PAGE) };
}

export function stepper(arch: Arch, stub: Stub, readState: StateReader, names: Names) {
  /** A string instruction would stop once a byte, so it is let run, shielded from interrupts. */
  async function runString({ pc, flags }: State) {
    const ends = [pc + 2n, pc + 3n];
    for (const end of ends) await stub.breakAt(end);
    await stub.setRegister(EFLAGS, flags & ~INTERRUPT_FLAG);
    await stub.resume();
    await stub.setRegister(EFLAGS, (await readState()).flags | (flags & INTERRUPT_FLAG));
    for (const end of ends) await stub.unbreak(end);
  }

  /** QEMU now and then stops without having moved. */
  async function stepFrom(before: State, mnemonic: string): Promise<State> {
    for (;;) {
      await (/^rep\w* (mov|sto|cmp|sca)s/.test(mnemonic) ? runString(before) : stub.step());
      const state = await readState(mnemonic);
      if (state.pc !== before.pc) return state;
    }
  }

  // Kept for one call's repeats only: the next may generate other code at the same address.
  const known = new Map<bigint, Instruction>();

  return async function stepThrough(): Promise<Stepped[]> {
    const path: Stepped[] = [];
    let before = await readState();
    for (let steps = 0; steps < MAX_STEPS; steps++) {
      const place = placeOf(arch, names, before);
      const instruction = known.get(before.pc) ?? (await instructionAt(stub, before.pc));
      known.set(before.pc, instruction);
      const after = await stepFrom(before, instruction.mnemonic);
      const inCaller = place.function.startsWith('traced_');
      if (inCaller || path.length > 0) path.push({ ...place, ...instruction, before, after });
      if (inCaller && instruction.mnemonic === 'ret') return path;
      before = after;
    }
    throw new Error(`The call had not returned after ${MAX_STEPS} instructions.`);
  };
}
