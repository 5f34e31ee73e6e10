/** Reduces a disassembled instruction to its mnemonic and the kind of thing that it touches. */
import type { Stub } from './gdb.ts';

export interface Instruction {
  mnemonic: string;
  detail: string;
}

/** AT&T syntax adds the operand's size to these. */
const SIZED =
  /^(mov|movabs|push|pushf|pop|popf|call|ret|jmp|lea|leave|add|adc|sub|sbb|and|or|xor|not|neg|cmp|test|inc|dec|sh[lr]|sh[lr]d|sar|ro[lr]|bt[crs]?|bs[fr]|i?mul|i?div|nop|xchg|xadd|cmpxchg|sysret|iret|bswap|cmov\w+?)[bwlq]$/;

/** Instructions that QEMU's disassembler cannot name, recognised by the end of its output. */
const UNNAMED: [RegExp, string][] = [
  [/hint +#(0x14|20)$/, 'csdb'],
  [/hint +#(0x16|22)$/, 'clrbhb'],
  [/hint +#(0x19|25)$/, 'paciasp'],
  [/hint +#(0x1d|29)$/, 'autiasp'],
  [/hint +#(0x2[0246]|3[2468])$/, 'bti']
];

function detailOf(mnemonic: string, operands: string): string {
  if (operands.startsWith('*') || mnemonic === 'br' || mnemonic === 'blr') return 'indirect';
  const written = mnemonic === 'msr' ? /^(\w+)/.exec(operands) : /, %(cr\d)$/.exec(operands);
  if (written) return `to ${written[1]}`;
  const read = mnemonic === 'mrs' ? /(\w+)$/.exec(operands) : /^%(cr\d)/.exec(operands);
  if (read) return `from ${read[1]}`;
  return /\[sp\b/.test(operands) ? 'stack' : '';
}

/** From the monitor's answer to `x/1i`: an address, the bytes in hex, then the instruction. */
function readInstruction(answer: string): Instruction | null {
  const [line = ''] = answer.trim().split(/\r?\n/);
  const [, word, operands = ''] =
    /^0x\w+: +(?:[0-9a-f]{8} |(?:[0-9a-f]{2} )+) *((?:(?:lock|rep\w*) )?[a-z][\w.]*) *(.*)$/.exec(
      line.replace(/ (notrack|bnd) /, ' ')
    ) ?? [];
  if (!word) return null;
  const named = UNNAMED.find(([pattern]) => pattern.test(line))?.[1];
  const mnemonic = named ?? word.replace(/\S+$/, (stem) => stem.replace(SIZED, '$1'));
  return { mnemonic, detail: detailOf(mnemonic, operands.trim().toLowerCase()) };
}

const LONGEST = 15;
const BLOCK = 1024n;
/** Instructions that are newer than QEMU's disassembler, recognised by their bytes. */
const RECENT = { '0f01ee': 'rdpkru', '0f01ef': 'wrpkru', '0f01e8': 'serialize', ff3003d5: 'sb' };

export async function instructionAt(stub: Stub, pc: bigint): Promise<Instruction> {
  const ask = async (at: bigint) =>
    readInstruction(await stub.monitor(`x/1i 0x${at.toString(16)}`));
  const found = await ask(pc);
  if (found) return found;
  // QEMU cannot disassemble across a 1 KB boundary, so we copy the bytes to the start of the block.
  const start = pc - (pc % BLOCK);
  const [bytes, displaced] = [await stub.memory(pc, LONGEST), await stub.memory(start, LONGEST)];
  await stub.setMemory(start, bytes);
  const copy = await ask(start);
  await stub.setMemory(start, displaced);
  const recent = Object.entries(RECENT).find(([code]) => bytes.toString('hex').startsWith(code));
  return copy ?? { mnemonic: recent?.[1] ?? 'unknown', detail: '' };
}
