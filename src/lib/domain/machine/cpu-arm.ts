/**
 * Arm cores by implementer and part, which only mean something together. The numbers are facts
 * from util-linux's lscpu-arm.c, Asahi's m1n1 and hrw/arm-socs-table.
 */
import { hiddenCpu, type Cpu, type CpuIdentity } from './cpu-identity.ts';

// prettier-ignore
const IMPLEMENTERS: Record<number, [vendor: string, parts: Record<number, string>]> = {
  0x41: ['ARM', {
    0x926: 'ARM926', 0xb02: 'ARM11 MPCore', 0xb36: 'ARM1136', 0xb76: 'ARM1176',
    0xc05: 'Cortex-A5', 0xc07: 'Cortex-A7', 0xc08: 'Cortex-A8', 0xc09: 'Cortex-A9',
    0xc0d: 'Cortex-A17', 0xc0e: 'Cortex-A17', 0xc0f: 'Cortex-A15',
    0xd01: 'Cortex-A32', 0xd02: 'Cortex-A34', 0xd03: 'Cortex-A53', 0xd04: 'Cortex-A35',
    0xd05: 'Cortex-A55', 0xd06: 'Cortex-A65', 0xd07: 'Cortex-A57', 0xd08: 'Cortex-A72',
    0xd09: 'Cortex-A73', 0xd0a: 'Cortex-A75', 0xd0b: 'Cortex-A76', 0xd0d: 'Cortex-A77',
    0xd0e: 'Cortex-A76AE', 0xd15: 'Cortex-R82', 0xd41: 'Cortex-A78', 0xd42: 'Cortex-A78AE',
    0xd43: 'Cortex-A65AE', 0xd4b: 'Cortex-A78C', 0xd8f: 'Cortex-A320', 0xd46: 'Cortex-A510',
    0xd80: 'Cortex-A520', 0xd88: 'Cortex-A520AE', 0xd47: 'Cortex-A710', 0xd4d: 'Cortex-A715',
    0xd81: 'Cortex-A720', 0xd89: 'Cortex-A720AE', 0xd87: 'Cortex-A725',
    0xd44: 'Cortex-X1', 0xd4c: 'Cortex-X1C', 0xd48: 'Cortex-X2', 0xd4e: 'Cortex-X3',
    0xd82: 'Cortex-X4', 0xd85: 'Cortex-X925',
    0xd8a: 'C1-Nano', 0xd8b: 'C1-Pro', 0xd8c: 'C1-Ultra', 0xd90: 'C1-Premium',
    0xd4a: 'Neoverse E1', 0xd0c: 'Neoverse N1', 0xd49: 'Neoverse N2', 0xd8e: 'Neoverse N3',
    0xd40: 'Neoverse V1', 0xd4f: 'Neoverse V2', 0xd84: 'Neoverse V3', 0xd83: 'Neoverse V3AE'
  }],
  0x42: ['Broadcom', { 0x00f: 'Brahma-B15', 0x100: 'Brahma-B53', 0x516: 'ThunderX2' }],
  0x43: ['Cavium', {
    0x0a0: 'ThunderX', 0x0a1: 'ThunderX', 0x0a2: 'ThunderX', 0x0a3: 'ThunderX', 0x0af: 'ThunderX2',
    0x0b0: 'OcteonTX2', 0x0b1: 'OcteonTX2', 0x0b2: 'OcteonTX2', 0x0b3: 'OcteonTX2',
    0x0b4: 'OcteonTX2', 0x0b5: 'OcteonTX2', 0x0b6: 'OcteonTX2', 0x0b8: 'ThunderX3'
  }],
  0x46: ['Fujitsu', { 0x001: 'A64FX', 0x003: 'MONAKA' }],
  0x48: ['HiSilicon', {
    0xd01: 'Kunpeng 920', 0xd02: 'Kunpeng 920', 0xd03: 'Kunpeng 920', 0xd22: 'Kunpeng 920',
    0xd06: 'Kunpeng 950', 0xd40: 'Cortex-A76', 0xd41: 'Cortex-A77'
  }],
  0x4e: ['NVIDIA', { 0x000: 'Denver', 0x003: 'Denver 2', 0x004: 'Carmel', 0x010: 'Olympus' }],
  0x50: ['APM', { 0x000: 'X-Gene' }],
  0x51: ['Qualcomm', {
    0x001: 'Oryon', 0x002: 'Oryon', 0x00f: 'Scorpion', 0x02d: 'Scorpion', 0x04d: 'Krait',
    0x06f: 'Krait', 0x201: 'Kryo', 0x205: 'Kryo', 0x211: 'Kryo',
    0x800: 'Kryo 2XX Gold', 0x801: 'Kryo 2XX Silver',
    0x802: 'Kryo 3XX Gold', 0x803: 'Kryo 3XX Silver', 0x804: 'Kryo 4XX Gold',
    0x805: 'Kryo 4XX Silver', 0xc00: 'Falkor', 0xc01: 'Saphira'
  }],
  0x53: ['Samsung', { 0x001: 'Exynos M1', 0x002: 'Exynos M3', 0x003: 'Exynos M4', 0x004: 'Exynos M5' }],
  0x56: ['Marvell', { 0x131: 'Feroceon', 0x581: 'PJ4', 0x584: 'PJ4B' }],
  0x61: ['Apple', {
    0x001: 'Cyclone', 0x002: 'Typhoon', 0x003: 'Typhoon', 0x004: 'Twister', 0x005: 'Twister',
    0x006: 'Hurricane', 0x007: 'Hurricane', 0x008: 'Monsoon', 0x009: 'Mistral', 0x00b: 'Vortex',
    0x00c: 'Tempest', 0x012: 'Lightning', 0x013: 'Thunder', 0x020: 'Icestorm', 0x021: 'Firestorm',
    0x022: 'Icestorm', 0x023: 'Firestorm', 0x024: 'Icestorm', 0x025: 'Firestorm',
    0x028: 'Icestorm', 0x029: 'Firestorm', 0x030: 'Blizzard', 0x031: 'Avalanche',
    0x032: 'Blizzard', 0x033: 'Avalanche', 0x034: 'Blizzard', 0x035: 'Avalanche',
    0x036: 'Sawtooth', 0x037: 'Everest', 0x038: 'Blizzard', 0x039: 'Avalanche',
    0x042: 'Sawtooth', 0x043: 'Everest', 0x044: 'Sawtooth', 0x045: 'Everest',
    0x048: 'Sawtooth', 0x049: 'Everest'
  }],
  0x6d: ['Microsoft', { 0xd49: 'Azure Cobalt 100' }],
  0x70: ['Phytium', {
    0x303: 'FTC310', 0x660: 'FTC660', 0x661: 'FTC661', 0x662: 'FTC662', 0x663: 'FTC663',
    0x664: 'FTC664', 0x862: 'FTC862'
  }],
  0xc0: ['Ampere', { 0xac3: 'AmpereOne', 0xac4: 'AmpereOne' }]
};

/** Apple numbers a chip's two kinds of core side by side. This is the even one. */
// prettier-ignore
const APPLE_CHIPS: Record<number, string> = {
  0x022: 'M1', 0x024: 'M1 Pro', 0x028: 'M1 Max', 0x032: 'M2', 0x034: 'M2 Pro', 0x038: 'M2 Max',
  0x042: 'M3', 0x044: 'M3 Pro', 0x048: 'M3 Max', 0x052: 'M4', 0x054: 'M4 Pro', 0x058: 'M4 Max'
};

export const hex = (number: number): string => `0x${number.toString(16)}`;

export function identifyArm(cpu: Cpu, implementer: number, part: number): CpuIdentity {
  const [vendor = null, parts] = IMPLEMENTERS[implementer] ?? [];
  // macOS zeroes the part for its guests, and Arm keeps implementer 0 for software.
  if (vendor === 'Apple' && part === 0) return hiddenCpu(vendor, 'Apple silicon');
  if (implementer === 0) return hiddenCpu(null, 'Arm');
  const core = parts?.[part];
  const chip = vendor === 'Apple' ? APPLE_CHIPS[part - (part % 2)] : undefined;
  if (chip) return { vendor, microarchitecture: core ?? null, name: `Apple ${chip}` };
  if (!core) {
    const numbers = `${vendor ?? `Implementer ${hex(implementer)}`} part ${hex(part)}`;
    // "ARMv8 Processor rev 1" is the kernel's filler, not a name.
    const own = cpu.model_name && !/^ARMv\d/.test(cpu.model_name) ? cpu.model_name : numbers;
    return { vendor, microarchitecture: null, name: own };
  }
  const board = cpu.platform?.replace(/ Rev [\d.]+$/, '');
  return { vendor, microarchitecture: core, name: board ?? `${vendor} ${core}` };
}
