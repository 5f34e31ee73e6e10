/**
 * x86 microarchitectures by family, model and stepping. The numbers are facts from Linux's
 * intel-family.h and cpu/amd.c, and from Intel's list of affected processors.
 */
import { hiddenCpu, type Cpu, type CpuIdentity } from './cpu-identity.ts';

const VENDORS = new Map([
  ['GenuineIntel', 'Intel'],
  ['AuthenticAMD', 'AMD'],
  ['HygonGenuine', 'Hygon'],
  ['CentaurHauls', 'Centaur'],
  ['Shanghai', 'Zhaoxin'],
  ['VirtualApple', 'Apple']
]);

// prettier-ignore
const INTEL_FAMILY_6: Record<string, number[]> = {
  'Pentium M': [0x09, 0x0d], Yonah: [0x0e], Merom: [0x0f, 0x16], Penryn: [0x17, 0x1d],
  Nehalem: [0x1a, 0x1e, 0x1f, 0x2e], Westmere: [0x25, 0x2c, 0x2f],
  'Sandy Bridge': [0x2a, 0x2d], 'Ivy Bridge': [0x3a, 0x3e],
  Haswell: [0x3c, 0x3f, 0x45, 0x46], Broadwell: [0x3d, 0x47, 0x4f, 0x56],
  Skylake: [0x4e, 0x5e], 'Comet Lake': [0xa5, 0xa6], 'Cannon Lake': [0x66],
  'Ice Lake': [0x6a, 0x6c, 0x7d, 0x7e, 0x9d], 'Rocket Lake': [0xa7], 'Tiger Lake': [0x8c, 0x8d],
  'Sapphire Rapids': [0x8f], 'Emerald Rapids': [0xcf], 'Granite Rapids': [0xad, 0xae],
  Lakefield: [0x8a], 'Alder Lake': [0x97, 0x9a], 'Raptor Lake': [0xb7, 0xba, 0xbf],
  'Meteor Lake': [0xaa, 0xac], 'Arrow Lake': [0xb5, 0xc5, 0xc6], 'Lunar Lake': [0xbd],
  'Panther Lake': [0xcc], 'Wildcat Lake': [0xd5], 'Bartlett Lake': [0xd7],
  Bonnell: [0x1c, 0x26], Saltwell: [0x27, 0x35, 0x36], Silvermont: [0x37, 0x4a, 0x4d, 0x5a],
  Airmont: [0x4c, 0x75], Goldmont: [0x5c, 0x5f], 'Goldmont Plus': [0x7a],
  Tremont: [0x86, 0x96, 0x9c], Gracemont: [0xbe], 'Sierra Forest': [0xaf], 'Grand Ridge': [0xb6],
  'Clearwater Forest': [0xdd], 'Knights Landing': [0x57], 'Knights Mill': [0x85]
};

type Range = [family: number, firstModel: number, lastModel: number, name: string];

// The first match wins.
// prettier-ignore
const RANGES: Record<string, Range[]> = {
  Intel: [
    [15, 0x00, 0x06, 'NetBurst'], [18, 0x01, 0x01, 'Nova Lake'], [18, 0x03, 0x03, 'Nova Lake'],
    [19, 0x01, 0x01, 'Diamond Rapids']
  ],
  AMD: [
    [0x0f, 0x00, 0xff, 'K8'], [0x10, 0x00, 0xff, 'K10'], [0x12, 0x00, 0xff, 'K10'],
    [0x14, 0x00, 0x0f, 'Bobcat'], [0x16, 0x00, 0x0f, 'Jaguar'], [0x16, 0x30, 0x3f, 'Puma'],
    [0x15, 0x00, 0x01, 'Bulldozer'], [0x15, 0x02, 0x1f, 'Piledriver'],
    [0x15, 0x30, 0x3f, 'Steamroller'], [0x15, 0x60, 0x7f, 'Excavator'],
    [0x17, 0x08, 0x08, 'Zen+'], [0x17, 0x18, 0x18, 'Zen+'],
    [0x17, 0x00, 0x2f, 'Zen'], [0x17, 0x50, 0x5f, 'Zen'],
    [0x17, 0x30, 0x7f, 'Zen 2'], [0x17, 0x90, 0x91, 'Zen 2'], [0x17, 0xa0, 0xaf, 'Zen 2'],
    [0x19, 0x10, 0x1f, 'Zen 4'], [0x19, 0x60, 0xaf, 'Zen 4'], [0x19, 0x00, 0x5f, 'Zen 3'],
    [0x1a, 0x00, 0x2f, 'Zen 5'], [0x1a, 0x40, 0x4f, 'Zen 5'], [0x1a, 0x60, 0x7f, 'Zen 5'],
    [0x1a, 0xd0, 0xd7, 'Zen 5'], [0x1a, 0x50, 0xaf, 'Zen 6'], [0x1a, 0xc0, 0xef, 'Zen 6']
  ],
  Hygon: [[0x18, 0x00, 0x02, 'Dhyana']],
  Zhaoxin: [[7, 0x1b, 0x1b, 'WuDaoKou'], [7, 0x3b, 0x3b, 'LuJiaZui'], [7, 0x5b, 0x5b, 'YongFeng']]
};

/** QEMU's stock models. Their numbers are a floor that the host meets, not the host's own. */
const INVENTED = [
  /^(QEMU|Common (32-bit )?KVM|Westmere E56xx)/,
  /^Intel (Xeon|Core|Atom|Celeron)\b.*\(.+\)$/,
  /^AMD EPYC(-[A-Za-z]+)?(-v\d+)? Processor( \(.+\))?$/,
  /^AMD Opteron .*[Cc]lass/
];

/** Three model numbers span several generations, told apart by stepping and then by name. */
function intelByStepping(model: number, stepping: number, name: string): string | undefined {
  if (model === 0x55) {
    if (stepping <= 4) return 'Skylake';
    return stepping <= 7 ? 'Cascade Lake' : 'Cooper Lake';
  }
  if (model === 0x9e) return stepping <= 9 ? 'Kaby Lake' : 'Coffee Lake';
  if (model !== 0x8e) return undefined;
  if (/-(8\d{3}|10\d{3})Y/.test(name)) return 'Amber Lake';
  if (stepping <= 9 || /-8\d[35]0U/.test(name)) return 'Kaby Lake';
  if (stepping === 10) return 'Coffee Lake';
  return /-10\d{3}U/.test(name) ? 'Comet Lake' : 'Whiskey Lake';
}

function microarchitectureOf(vendor: string, cpu: Cpu, name: string): string | undefined {
  const { family, model, stepping } = cpu;
  if (model === null) return undefined;
  if (vendor === 'Intel' && family === 6) {
    const listed = Object.keys(INTEL_FAMILY_6).find((key) => INTEL_FAMILY_6[key]?.includes(model));
    return listed ?? (stepping === null ? undefined : intelByStepping(model, stepping, name));
  }
  return RANGES[vendor]?.find(
    ([listed, first, last]) => listed === family && model >= first && model <= last
  )?.[3];
}

/** "Intel(R) Xeon(R) CPU E5-2680 v3 @ 2.50GHz" as people say it: "Intel Xeon E5-2680 v3". */
const shorten = (name: string): string =>
  name
    .replace(/\((R|TM)\)|^\d+th Gen |@.*|\b(with|w\/) Radeon.*|\b\w+-Cores?\b/gi, ' ')
    .replace(/\b(CPU|Processor)\b/gi, ' ')
    .replace(/\s+/g, ' ')
    .trim();

export function identifyX86(cpu: Cpu): CpuIdentity {
  const stated = VENDORS.get(cpu.vendor_id?.trim() ?? '');
  const vendor = stated === 'Centaur' && cpu.family === 7 ? 'Zhaoxin' : stated;
  const given = cpu.model_name?.replace(/\s+/g, ' ') ?? '';
  if (INVENTED.some((pattern) => pattern.test(given)))
    return hiddenCpu(vendor ?? cpu.vendor_id, given);
  const microarchitecture = (vendor && microarchitectureOf(vendor, cpu, given)) ?? null;
  const name = microarchitecture && cpu.model_name ? shorten(cpu.model_name) : cpu.model_name;
  return { vendor: vendor ?? cpu.vendor_id, microarchitecture, name };
}
