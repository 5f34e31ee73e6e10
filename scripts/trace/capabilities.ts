/**
 * An Intel CPU lists the flaws that it is free of in IA32_ARCH_CAPABILITIES. QEMU's emulation reads
 * that register as zero, so a recent CPU would get an old one's mitigations. The debugger answers
 * in its place, and changes nothing of the kernel.
 */
import type { Guest } from './guest.ts';
import { RAX, type StateReader } from './processors.ts';
import type { Symbols } from './symbols.ts';

const REGISTER = 0x10an;
/** The register's number being moved into ecx, or into edi for a paravirtual read. */
const LOADS = ['b90a010000', 'bf0a010000'];
const RDMSR = '0f32';
const STEPS_TO_READ = 40;

/** Runs to the kernel's start, and returns the places at which `answerRead` is then due. */
export async function watchForReads({ stub, read }: Guest, symbols: Symbols): Promise<bigint[]> {
  const [start, first, last] = ['start_kernel', '_stext', '_etext'].map(symbols.addressOf);
  if (!start || !first || !last) throw new Error('This kernel does not say where its code is.');
  await stub.breakAt(start);
  await stub.resume();
  await stub.unbreak(start);
  const code = await read(first, Number(last - first));
  const places = [];
  for (const load of LOADS)
    for (let at = -1; (at = code.indexOf(load, at + 1, 'hex')) >= 0;)
      places.push(first + BigInt(at));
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
