/**
 * What Arm's own cores have, where Linux does not tell a program. The numbers are facts from its
 * proton-pack.c and from Trusted Firmware-A.
 */
import type { Cpu } from './cpu-identity.ts';

const ARM = 0x41;
/** Its Cobalt 100 is a Neoverse N2, under the same part number. */
const MICROSOFT = 0x6d;

const LITTLE_CORES = [0xd03, 0xd04, 0xd05, 0xd46];
const FIRST_ARMV9_2 = 0xd80;
/** Cortex-A715, Cortex-X3 and Neoverse V2 gained it in a revision: 0x11 is r1p1. */
const ECBHB_SINCE: Record<number, number> = { 0xd4d: 0x11, 0xd4e: 0x11, 0xd4f: 0x01 };
/** Cortex-A57, A72, A73 and A75. */
const AFFECTED_WITHOUT_SSBS = [0xd07, 0xd08, 0xd09, 0xd0a];

const armPart = ({ implementer, part }: Cpu) =>
  implementer === ARM || implementer === MICROSOFT ? part : null;

/** False for a core that is not affected or has ECBHB. Null for another designer's. */
export function needsHistoryCleared(cpu: Cpu): boolean | null {
  const part = armPart(cpu);
  if (part === null) return null;
  const revision = (cpu.variant ?? 0) * 16 + (cpu.revision ?? 0);
  const fixed = part >= FIRST_ARMV9_2 || revision >= (ECBHB_SINCE[part] ?? Infinity);
  return !fixed && !LITTLE_CORES.includes(part);
}

/** Since 2024 Linux hides the `ssbs` flag on most of Arm's cores, and uses SSBS all the same. */
export function needsStoreBypassFirmware(cpu: Cpu): boolean | null {
  const part = armPart(cpu);
  if (part !== null) return AFFECTED_WITHOUT_SSBS.includes(part);
  return cpu.flags && !cpu.flags.includes('ssbs');
}
