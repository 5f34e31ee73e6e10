/** Steps a stopped guest through its next traced_*() function, wherever that leads. */
import { MAX_STEPS, type Arch } from '../../src/lib/domain/trace/schema.ts';
import { inKernel } from '../../src/lib/domain/trace/steps.ts';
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
/** arm64 maps its KPTI trampoline a second time up here, and runs it from there. */
const ARM_FIXED_MAP = 0xfffff00000000000n;

/** Names code that has no symbol. The kernel generates filters and thunks as it runs. */
function nameless(arch: Arch, state: State): string {
  if (!inKernel(arch, state)) return '[vdso]';
  return arch === 'aarch64' && state.pc >= ARM_FIXED_MAP ? '[trampoline]' : '[generated]';
}

/** Generated code lands anywhere, so its offsets count from where the call came into that page. */
function locator(arch: Arch, names: Names) {
  const entered = new Map<bigint, bigint>();
  return (state: State) => {
    const named = (inKernel(arch, state) ? names.kernel : names.program).placeOf(state.pc);
    if (named) return named;
    const name = nameless(arch, state);
    const page = state.pc - (state.pc % PAGE);
    if (!entered.has(page)) entered.set(page, name === '[generated]' ? state.pc : page);
    const offset = (state.pc + PAGE - (entered.get(page) as bigint)) % PAGE;
    return { function: name, offset: Number(offset) };
  };
}

export function stepper(arch: Arch, stub: Stub, readState: StateReader, names: Names) {
  /**
   * A string instruction would take a step for each byte, so it runs whole, with interrupts off.
   */
  async function runString({ pc, flags }: State) {
    const ends = [pc + 2n, pc + 3n];
    for (const end of ends) await stub.breakAt(end);
    await stub.setRegister(EFLAGS, flags & ~INTERRUPT_FLAG);
    await stub.resume();
    await stub.setRegister(EFLAGS, (await readState()).flags | (flags & INTERRUPT_FLAG));
    for (const end of ends) await stub.unbreak(end);
  }

  /**
   * Steps one instruction. QEMU now and then stops without having moved, and is then asked again.
   */
  async function stepFrom(before: State, mnemonic: string): Promise<State> {
    for (;;) {
      await (/^rep\w* (mov|sto|cmp|sca)s/.test(mnemonic) ? runString(before) : stub.step());
      const state = await readState(mnemonic);
      if (state.pc !== before.pc) return state;
    }
  }

  // These are kept for one call only, as the next may generate other code at the same address.
  const placeOf = locator(arch, names);
  const known = new Map<bigint, Instruction>();

  return async function stepThrough(): Promise<Stepped[]> {
    const path: Stepped[] = [];
    let before = await readState();
    for (let steps = 0; steps < MAX_STEPS; steps++) {
      const place = placeOf(before);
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
