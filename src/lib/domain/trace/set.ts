/** The reference set: which traces results/traced/ holds, and what the emulator is told for each. */
import type { MitigationId } from '../machine/mitigations-catalogue.ts';
import { CALL_IDS, NULL_CALL, STUDIED_CALLS, type CallId } from './calls.ts';
import type { Arch } from './schema.ts';

/** Each series, and the Debian release that has it. */
export const KERNELS = [
  { series: '5.10', suite: 'bullseye' },
  { series: '6.1', suite: 'bookworm' },
  { series: '6.12', suite: 'bookworm' },
  { series: '7.2', suite: 'sid' }
] as const;

export type Series = (typeof KERNELS)[number]['series'];

/** Single mitigations and arm64 are traced on this kernel only, and other calls on this CPU too. */
export const MAIN_KERNEL = '6.12' satisfies Series;
export const MAIN_CPU = 'zen3';

/** The catalogue's mitigations, and VMScape's, which in a plain call only checks a flag. */
export type Switchable = MitigationId | 'vmscape';

export interface ReferenceCpu {
  id: string;
  name: string;
  arch: Arch;
  vendor: 'Intel' | 'AMD' | 'Arm';
  /** For QEMU's -cpu. */
  model: string;
  capabilities?: string;
  /** The CPU is shown with a second thread, without which the kernel would drop a mitigation. */
  smt?: true;
  /** Boot switches that force a mitigation on for this CPU, and those that turn it off again. */
  forced?: { on: string; off: string };
  /** Each mitigation on its path, and the switches that turn that off alone. */
  experiments: Partial<Record<Switchable, string>>;
}

/**
 * QEMU hides the speculation controls, which it does not emulate but does accept writes to. So we
 * force all of a model's features on, except these, which a kernel would then try to use.
 */
const UNUSABLE = 'pcid invpcid x2apic tsc-deadline xsavec xsaves rdseed rdpid sha-ni'.split(' ');
const presented = (model: string, ...more: string[]) =>
  [model, 'x-force-features=on', ...UNUSABLE.map((feature) => `-${feature}`), ...more].join();

/** Intel CPUs are shown as bare metal, because a guest's kernel assumes flaws such as ITS. */
const intel = (model: string, microcode: string, ...more: string[]) =>
  presented(
    model,
    '-hypervisor',
    '+md-clear',
    '+stibp',
    '+ssbd',
    `ucode-rev=${microcode}00000000`,
    ...more
  );
const NO_AVX512 = ['-avx512f', '-gfni', '-vpclmulqdq'];
const amd = (model: string, ...more: string[]) =>
  presented(model, ...more, '-perfctr-core', '-osvw');

const NO_VERW = 'mds=off tsx_async_abort=off mmio_stale_data=off';
const NO_SAFE_RET = 'spec_rstack_overflow=off';

export const REFERENCE_CPUS = [
  {
    id: 'zen3',
    name: 'AMD Zen 3',
    arch: 'x86_64',
    vendor: 'AMD',
    model: amd('EPYC-Milan', '-topoext'),
    experiments: { 'safe-ret': NO_SAFE_RET, retpoline: 'spectre_v2=off', verw: 'tsa=off' }
  },
  {
    id: 'zen2',
    name: 'AMD Zen 2',
    arch: 'x86_64',
    vendor: 'AMD',
    model: amd('EPYC-Rome-v2'),
    smt: true,
    experiments: { 'safe-ret': NO_SAFE_RET, untrain: 'retbleed=off', retpoline: 'spectre_v2=off' }
  },
  {
    id: 'haswell',
    name: 'Intel Haswell',
    arch: 'x86_64',
    vendor: 'Intel',
    model: intel('Haswell-v4', '0x28', 'stepping=3'),
    experiments: {
      pti: 'nopti',
      retpoline: 'spectre_v2=off',
      verw: NO_VERW,
      vmscape: 'vmscape=off'
    }
  },
  {
    id: 'skylake',
    name: 'Intel Skylake',
    arch: 'x86_64',
    vendor: 'Intel',
    model: intel('Skylake-Server-v3', '0x2007006', ...NO_AVX512),
    experiments: { pti: 'nopti', ibrs: 'spectre_v2=off', verw: NO_VERW, vmscape: 'vmscape=off' }
  },
  {
    id: 'icelake',
    name: 'Intel Ice Lake',
    arch: 'x86_64',
    vendor: 'Intel',
    model: intel(
      'Icelake-Server-v3',
      '0xd000404',
      'model=106',
      'stepping=6',
      '-la57',
      ...NO_AVX512
    ),
    // Enhanced IBRS and buffer clearing; free of Meltdown, L1TF, MDS, TAA and the iTLB multihit.
    capabilities: '0x2a16b',
    experiments: { 'bhi-loop': 'spectre_bhi=off', its: 'indirect_target_selection=off' }
  },
  {
    id: 'n1',
    name: 'Arm Neoverse N1',
    arch: 'aarch64',
    vendor: 'Arm',
    model: 'neoverse-n1',
    experiments: { bhb: 'nospectre_bhb' }
  },
  {
    id: 'n1-kpti',
    name: 'Arm Neoverse N1, KPTI forced',
    arch: 'aarch64',
    vendor: 'Arm',
    model: 'neoverse-n1',
    forced: { on: 'kpti=1', off: 'kpti=0' },
    experiments: { bhb: 'nospectre_bhb', kpti: 'kpti=0' }
  },
  {
    id: 'a72',
    name: 'Arm Cortex-A72',
    arch: 'aarch64',
    vendor: 'Arm',
    model: 'cortex-a72',
    experiments: { 'ssbd-firmware': 'ssbd=force-off' }
  }
] as const satisfies ReferenceCpu[];

export type CpuId = (typeof REFERENCE_CPUS)[number]['id'];

/** Mitigations as the kernel chooses them, all off, or one off alone. */
export type Setting = 'default' | 'off' | `no-${Switchable}`;

export interface TraceKey {
  kernel: Series;
  cpu: CpuId;
  call: CallId;
  setting: Setting;
}

/** Names the file, and the trace in an address. */
export const traceId = ({ kernel, cpu, call, setting }: TraceKey) =>
  `${kernel}_${cpu}_${call}_${setting}`;

export const referenceCpu = (id: CpuId) =>
  REFERENCE_CPUS.find((cpu) => cpu.id === id) as ReferenceCpu;

interface PlannedBoot extends Omit<TraceKey, 'call'> {
  switches: string[];
  calls: CallId[];
}

function bootsOf(kernel: Series, id: CpuId): PlannedBoot[] {
  const { arch, forced, experiments } = referenceCpu(id);
  const isMain = kernel === MAIN_KERNEL;
  if (arch === 'aarch64' && !isMain) return [];
  const alone = Object.entries(isMain ? experiments : {}).map(([mitigation, off]) => [
    `no-${mitigation}`,
    off === forced?.off ? off : `${forced?.on ?? ''} ${off}`
  ]);
  const settings = [
    ['default', forced?.on],
    ['off', `mitigations=off ${forced?.off ?? ''}`],
    ...alone
  ];
  const callsUnder = (setting = '') => (setting.startsWith('no-') ? STUDIED_CALLS : CALL_IDS);
  return settings.map(([setting, switches = '']) => ({
    kernel,
    cpu: id,
    setting: setting as Setting,
    switches: switches.split(' ').filter(Boolean),
    calls: isMain && id === MAIN_CPU ? callsUnder(setting) : [NULL_CALL]
  }));
}

export const plannedBoots = () =>
  KERNELS.flatMap(({ series }) => REFERENCE_CPUS.flatMap(({ id }) => bootsOf(series, id)));

export const plannedTraces = (): TraceKey[] =>
  plannedBoots().flatMap(({ kernel, cpu, setting, calls }) =>
    calls.map((call) => ({ kernel, cpu, call, setting }))
  );
