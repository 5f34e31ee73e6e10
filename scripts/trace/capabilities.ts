/**
 * An Intel CPU lists the flaws that it is free of in IA32_ARCH_CAPABILITIES. QEMU's emulation reads
 * that register as zero, so a recent CPU would get an old one's mitigations. The debugger answers
 * in its place, and changes nothing of the kernel.
 */
import type { Guest } from './guest.ts';
import { RAX, type StateReader } from './processors.ts';
import type { Symbols } from './symbols.ts';

const REGISTER = 0x10an;
/** The machine code that moves the register's number into ecx, or edi for a paravirtual read. */
const LOADS = ['b90a010000', 'bf0a010000'];
const RDMSR = '0f32';
const STEPS_TO_READ = 40;

/**
 * Runs to the kernel's start, sets a breakpoint wherever it may read the register, and lists them.
 */
export async function watchForReads({ stub, read }: Guest, symbols: Symbols): Promise<bigint[]> {
  const addressOf = (name: string) => {
    const address = symbols.addressOf(name);
    if (!address) throw new Error(`This kernel has no symbol ${name}, which this CPU needs.`);
    return address;
  };
  await stub.breakAt(addressOf('start_kernel'));
  await stub.resume();
  await stub.unbreak(addressOf('start_kernel'));
  const places = [];
  for (const section of ['text', 'inittext']) {
    const first = addressOf(`_s${section}`);
    const code = await read(first, Number(addressOf(`_e${section}`) - first));
    for (const load of LOADS)
      for (let at = -1; (at = code.indexOf(load, at + 1, 'hex')) >= 0;)
        places.push(first + BigInt(at));
  }
  for (const place of places) await stub.breakAt(place);
  return places;
}

export async function answerRead({ stub }: Guest, readState: StateReader, value: bigint) {
  for (let steps = 0; steps < STEPS_TO_READ; steps++) {
    const { pc, general } = await readState();
    const reads = general.rcx === REGISTER && (await stub.memory(pc, 2)).toString('hex') === RDMSR;
    await stub.step();
    if (reads && (await readState()).pc !== pc) return stub.setRegister(RAX, value);
  }
}
