/** The mitigations that can act during a syscall, from the kernel's entry code and hw-vuln docs. */

export type Place = 'way-in' | 'handler' | 'way-out';

export interface Mitigation {
  id: string;
  name: string;
  arch: 'x86' | 'arm64' | 'other';
  /** Empty for one that is set once at boot. */
  where: Place[];
  /** The attack's name. */
  against: string;
  /** What that attack would do, in plain words. */
  threat: string;
  /** What the kernel does about it, in plain words. */
  does: string;
  cpus: string;
  bootSwitch: string;
  /** The probe that replays it in user mode, and the one to take from that. */
  replay?: { probe: string; baseline?: string };
}

const READS_KERNEL = 'A program reads kernel memory in the instant before the CPU refuses it.';
const STEERS_JUMPS = 'A program trains the branch predictor to steer the kernel’s jumps.';
const STEERS_RETURNS = 'A program trains the predictor to steer the kernel’s returns.';
const STEERS_BY_HISTORY = 'A program steers the kernel’s jumps through the history of its own.';

export const MITIGATIONS = [
  {
    id: 'pti',
    name: 'Page-table isolation',
    arch: 'x86',
    where: ['way-in', 'way-out'],
    against: 'Meltdown',
    threat: READS_KERNEL,
    does: 'Switches page tables on the way in, and back on the way out.',
    cpus: 'Intel through Skylake, Kaby Lake and early Coffee Lake. No AMD CPU.',
    bootSwitch: 'nopti'
  },
  {
    id: 'ibrs',
    name: 'Legacy IBRS',
    arch: 'x86',
    where: ['way-in', 'way-out'],
    against: 'Spectre v2, Retbleed',
    threat: STEERS_JUMPS,
    does: 'Writes a control register to restrict prediction, and again to release it.',
    cpus: 'Skylake-era Intel without enhanced IBRS.',
    bootSwitch: 'spectre_v2=off'
  },
  {
    id: 'bhi-loop',
    name: 'Branch-history clearing',
    arch: 'x86',
    where: ['way-in'],
    against: 'Branch history injection',
    threat: STEERS_BY_HISTORY,
    does: 'Runs a loop of branches that pushes the program’s history out.',
    cpus: 'Intel with enhanced IBRS, before Alder Lake.',
    bootSwitch: 'spectre_bhi=off',
    replay: { probe: 'replay_bhb_clear' }
  },
  {
    id: 'untrain',
    name: 'Return untraining',
    arch: 'x86',
    where: ['way-in', 'handler'],
    against: 'Retbleed',
    threat: STEERS_RETURNS,
    does: 'Resets the prediction of one return, then sends every kernel return through it.',
    cpus: 'AMD through Zen 2.',
    bootSwitch: 'retbleed=off'
  },
  {
    id: 'safe-ret',
    name: 'Safe RET',
    arch: 'x86',
    where: ['handler', 'way-in'],
    against: 'Inception (SRSO)',
    threat: STEERS_RETURNS,
    does: 'Makes every kernel return mispredict, to a harmless place.',
    cpus: 'AMD Zen to Zen 4, and guests whose host does not tell them they are safe.',
    bootSwitch: 'spec_rstack_overflow=off',
    replay: { probe: 'replay_safe_ret', baseline: 'replay_plain_ret' }
  },
  {
    id: 'entry-ibpb',
    name: 'Predictor flush',
    arch: 'x86',
    where: ['way-in'],
    against: 'Retbleed, Inception',
    threat: STEERS_RETURNS,
    does: 'Empties the branch predictor (IBPB) at every entry.',
    cpus: 'AMD, where the owner chose it at boot.',
    bootSwitch: 'retbleed=off spec_rstack_overflow=off'
  },
  {
    id: 'retpoline',
    name: 'Retpolines',
    arch: 'x86',
    where: ['handler'],
    against: 'Spectre v2',
    threat: STEERS_JUMPS,
    does: 'Turns each indirect jump into a return, whose speculation is trapped in a loop.',
    cpus: 'CPUs that use neither form of IBRS.',
    bootSwitch: 'spectre_v2=off',
    replay: { probe: 'replay_retpoline', baseline: 'replay_indirect_call' }
  },
  {
    id: 'lfence',
    name: 'Fenced jumps',
    arch: 'x86',
    where: ['handler'],
    against: 'Spectre v2',
    threat: STEERS_JUMPS,
    does: 'Waits at an LFENCE before each indirect jump.',
    cpus: 'AMD, on kernels from before March 2022.',
    bootSwitch: 'spectre_v2=off'
  },
  {
    id: 'stuffing',
    name: 'Call-depth tracking',
    arch: 'x86',
    where: ['handler'],
    against: 'Retbleed',
    threat: STEERS_RETURNS,
    does: 'Counts calls and returns, and refills the return predictor before it runs dry.',
    cpus: 'Skylake-era Intel, where the owner chose it at boot.',
    bootSwitch: 'retbleed=off'
  },
  {
    id: 'its',
    name: 'ITS thunks',
    arch: 'x86',
    where: ['handler'],
    against: 'Indirect target selection',
    threat: 'A jump in the lower half of a cache line can be predicted to the wrong target.',
    does: 'Sends such jumps and returns through copies in the upper half.',
    cpus: 'Intel from Cascade Lake to Rocket Lake.',
    bootSwitch: 'indirect_target_selection=off'
  },
  {
    id: 'verw',
    name: 'Buffer clearing',
    arch: 'x86',
    where: ['way-out'],
    against: 'MDS, TAA, RFDS, TSA',
    threat: 'A program samples what the kernel left in the CPU’s internal buffers.',
    does: 'Wipes the core’s internal buffers with one VERW instruction, just before returning.',
    cpus: 'Older Intel, Intel’s Atom and hybrid cores to Raptor Lake, AMD Zen 3 and Zen 4.',
    bootSwitch: 'mds=off tsx_async_abort=off reg_file_data_sampling=off tsa=off',
    replay: { probe: 'replay_verw' }
  },
  {
    id: 'eibrs',
    name: 'Enhanced IBRS',
    arch: 'x86',
    where: [],
    against: 'Spectre v2',
    threat: STEERS_JUMPS,
    does: 'Has the CPU keep the kernel’s predictions apart. Set once, with no step in the call.',
    cpus: 'Intel from Cascade Lake; AMD from Zen 4, as Automatic IBRS.',
    bootSwitch: 'spectre_v2=off'
  },
  {
    id: 'kpti',
    name: 'Page-table isolation',
    arch: 'arm64',
    where: ['way-in', 'way-out'],
    against: 'Meltdown',
    threat: READS_KERNEL,
    does: 'Enters and leaves through a trampoline that switches page tables.',
    cpus: 'Cores not known to be safe, and, to hide the kernel’s address, safe ones without E0PD.',
    bootSwitch: 'kpti=0'
  },
  {
    id: 'bhb',
    name: 'Branch-history clearing',
    arch: 'arm64',
    where: ['way-in'],
    against: 'Spectre-BHB',
    threat: STEERS_BY_HISTORY,
    does: 'Overwrites that history with a loop, an instruction or a call to firmware.',
    cpus: 'Most big cores: 8 rounds on Cortex-A72, 24 on Neoverse N1, 32 on V1 and N2.',
    bootSwitch: 'nospectre_bhb',
    replay: { probe: 'replay_bhb_clear' }
  },
  {
    id: 'ssbd-firmware',
    name: 'Store-bypass firmware call',
    arch: 'arm64',
    where: ['way-in', 'way-out'],
    against: 'Spectre v4',
    threat: 'A load runs ahead of a store to the same address, and sees the stale value.',
    does: 'Asks firmware to forbid that on the way in, and to allow it on the way out.',
    cpus: 'Affected cores without the SSBS bit, where firmware offers it.',
    bootSwitch: 'ssbd=force-off'
  },
  {
    id: 'rfi-flush',
    name: 'Cache flush on return',
    arch: 'other',
    where: ['way-out'],
    against: 'Meltdown',
    threat: READS_KERNEL,
    does: 'Empties the first-level data cache before returning.',
    cpus: 'IBM POWER7 to POWER9.',
    bootSwitch: 'no_rfi_flush'
  },
  {
    id: 'expoline',
    name: 'Execute trampolines',
    arch: 'other',
    where: ['handler'],
    against: 'Spectre v2',
    threat: STEERS_JUMPS,
    does: 'Makes each indirect jump through an instruction that is not predicted.',
    cpus: 'IBM Z without the etoken facility.',
    bootSwitch: 'nospectre_v2'
  }
] as const satisfies Mitigation[];

export type MitigationId = (typeof MITIGATIONS)[number]['id'];
