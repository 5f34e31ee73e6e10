/** Reads a stopped guest's registers, whichever its architecture. */
import type { Arch } from '../../src/lib/domain/trace/schema.ts';
import type { Stub } from './gdb.ts';

export interface State {
  pc: bigint;
  sp: bigint;
  level: 0 | 1 | 3;
  interrupts: boolean;
  flags: bigint;
  /** The registers that hold a C function's first three arguments. */
  arguments: [bigint, bigint, bigint];
  /** Registers that the kernel also uses for its own ends. */
  general: Record<string, bigint>;
  /** Registers whose every value matters. */
  system: Record<string, bigint>;
}

/**
 * `after` names the instruction that has just run, so that unchanged registers need not be read.
 */
export type StateReader = (after?: string) => Promise<State>;

/** gdb's numbers for x86-64 registers. */
export const [RAX, EFLAGS] = [0, 17];
export const INTERRUPT_FLAG = 0x200n;

function x86Reader(stub: Stub): StateReader {
  return async () => {
    const bytes = await stub.registers();
    const word = (number: number) => bytes.readBigUInt64LE(8 * number);
    const flags = bytes.readUInt32LE(136);
    return {
      pc: word(16),
      sp: word(7),
      level: bytes.readUInt32LE(140) % 4 === 0 ? 0 : 3,
      interrupts: (BigInt(flags) & INTERRUPT_FLAG) !== 0n,
      flags: BigInt(flags),
      arguments: [word(5), word(4), word(3)],
      general: { rax: word(RAX), rcx: word(2), r11: word(11) },
      system: { rsp: word(7), gs_base: bytes.readBigUInt64LE(172), cr3: bytes.readBigUInt64LE(204) }
    };
  };
}

const ARM_SYSTEM = ['elr_el1', 'spsr_el1', 'ttbr0_el1', 'ttbr1_el1'];

async function armReader(stub: Stub): Promise<StateReader> {
  const described = await stub.description('system-registers.xml');
  const numberOf = (name: string) =>
    Number(new RegExp(`name="${name}"[^>]*regnum="(\\d+)"`, 'i').exec(described)?.[1]);
  const numbers = ARM_SYSTEM.map((name) => [name, numberOf(name)] as const);
  const system: Record<string, bigint> = {};
  return async (after = 'msr') => {
    const bytes = await stub.registers();
    const word = (number: number) => bytes.readBigUInt64LE(8 * number);
    const flags = bytes.readUInt32LE(264);
    if (after === 'msr' || after === 'svc')
      for (const [name, number] of numbers) system[name] = await stub.register(number);
    return {
      pc: word(32),
      sp: word(31),
      level: (flags & 0xc) === 0 ? 0 : 1,
      interrupts: (flags & 0x80) === 0,
      flags: BigInt(flags),
      arguments: [word(0), word(1), word(2)],
      general: { x0: word(0), x8: word(8) },
      system: { sp: word(31), ...system }
    };
  };
}

export async function stateReader(arch: Arch, stub: Stub): Promise<StateReader> {
  // QEMU gives access to single registers only after the debugger has read their description.
  await stub.description('target.xml');
  return arch === 'x86_64' ? x86Reader(stub) : armReader(stub);
}
