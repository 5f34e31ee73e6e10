/** POWER, IBM Z, RISC-V and LoongArch. */
import { hex } from './cpu-arm.ts';
import type { Cpu, CpuIdentity } from './cpu-identity.ts';

// prettier-ignore
const Z_MACHINE_TYPES: Record<number, string> = {
  2097: 'z10', 2098: 'z10', 2817: 'z196', 2818: 'z114', 2827: 'zEC12', 2828: 'zBC12',
  2964: 'z13', 2965: 'z13', 3906: 'z14', 3907: 'z14', 8561: 'z15', 8562: 'z15',
  3931: 'z16', 3932: 'z16', 9175: 'z17', 9176: 'z17'
};

const RISCV_VENDORS: [mvendorid: number, prefix: string, name: string][] = [
  [0x489, 'sifive', 'SiFive'],
  [0x5b7, 'thead', 'T-Head'],
  [0x31e, 'andestech', 'Andes'],
  [0x710, 'spacemit', 'SpacemiT']
];

/** By mvendorid and marchid, from Linux's tools/perf/pmu-events/arch/riscv/mapfile.csv. */
const RISCV_CORES: [RegExp, string][] = [
  [/^0x489-0x8000000000000007$/, '7 series'],
  [/^0x489-0x8000000000000008$/, 'P550'],
  [/^0x489-0x8000000000000[1-6]08$/, 'P600 series'],
  [/^0x31e-0x8000000000008a45$/, 'AX45']
];

const LOONGSON_CORES: [RegExp, string][] = [
  [/3[ABCD]5000/, 'LA464'],
  [/3[ABCDE]6000(?!M)/, 'LA664']
];

function identifyZ({ model }: Cpu): CpuIdentity {
  const generation = Z_MACHINE_TYPES[model ?? 0] ?? null;
  const name = `IBM ${generation ?? (model === null ? 'Z' : `Z type ${model}`)}`;
  return { vendor: 'IBM', microarchitecture: generation, name };
}

/** `uarch` is the device tree's name for the core, such as "sifive,u74-mc", or only for the chip. */
function identifyRiscV(cpu: Cpu): CpuIdentity {
  const [prefix, core] = cpu.uarch?.split(',') ?? [];
  const named = RISCV_VENDORS.find((vendor) => vendor[1] === prefix);
  const vendor = (named ?? RISCV_VENDORS.find(([id]) => id === cpu.implementer))?.[2] ?? null;
  const ids = `${hex(cpu.implementer ?? 0)}-${cpu.marchid}`;
  const numbered = RISCV_CORES.find(([pattern]) => pattern.test(ids))?.[1] ?? null;
  const microarchitecture = named && core ? core.replace(/-mc$/, '').toUpperCase() : numbered;
  const maker = vendor ?? (cpu.implementer ? `Vendor ${hex(cpu.implementer)}` : 'Unnamed');
  const name = microarchitecture
    ? `${vendor} ${microarchitecture}`
    : (cpu.model_name ?? cpu.uarch ?? `${maker} RISC-V core`);
  return { vendor, microarchitecture, name };
}

export function identifyOther(cpu: Cpu, arch: string | null): CpuIdentity | null {
  const name = cpu.model_name ?? '';
  if (cpu.vendor_id === 'IBM/S390') return identifyZ(cpu);
  if (cpu.uarch || arch?.startsWith('riscv')) return identifyRiscV(cpu);
  const power = /^POWER\d+/i.exec(name)?.[0].toUpperCase();
  if (power) return { vendor: 'IBM', microarchitecture: power, name: `IBM ${power}` };
  if (name.includes('Loongson')) {
    const core = LOONGSON_CORES.find(([pattern]) => pattern.test(name))?.[1] ?? null;
    return { vendor: 'Loongson', microarchitecture: core, name };
  }
  return null;
}
