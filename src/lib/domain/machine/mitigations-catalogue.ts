/** The mitigations that can act during a syscall, from the kernel's entry code and hw-vuln docs. */
import type { ProbeId } from '../result/probe-catalogue.ts';
import {
  anyField,
  entryFlushOnPower,
  historyClearingOnArm,
  historyLoopOnX86,
  method,
  pageTableIsolation,
  returnUntraining,
  storeBypassFirmware,
  type Test
} from './mitigations-detection.ts';

type Place = 'way-in' | 'handler' | 'way-out';

export interface Mitigation {
  id: string;
  name: string;
  /** What fits on a bar, where the name does not. */
  short?: string;
  arch: 'x86' | 'arm64' | 'other';
  /** The sysfs files that report it, each with its boot switches. The first turns it off. */
  switches: Record<string, string[]>;
  runs: Test;
  /** Empty for one that is set once at boot. */
  where: Place[];
  /** Set for one that is paid at each return or indirect branch, and not once a call. */
  each?: 'return' | 'branch';
  /** A few jumps in a null call: too little to be given what nothing else explains. */
  slight?: true;
  /** The attack's name. */
  against: string;
  /** What that attack would do, in plain words. */
  threat: string;
  /** What the kernel does about it, in plain words. */
  does: string;
  cpus: string;
  /** The probe that replays it in user mode, and the one to take from that. */
  replay?: { probe: ProbeId; baseline?: ProbeId };
}

const READS_KERNEL = 'A program reads kernel memory in the instant before the CPU refuses it.';
const STEERS_JUMPS = 'A program trains the branch predictor to steer the kernel’s jumps.';
const STEERS_RETURNS = 'A program trains the predictor to steer the kernel’s returns.';
const STEERS_BY_HISTORY = 'A program steers the kernel’s jumps through the history of its own.';

// prettier-ignore
export const MITIGATIONS = [
  {
    id: 'pti', name: 'Page-table isolation', short: 'PTI', arch: 'x86', against: 'Meltdown',
    switches: { meltdown: ['nopti', 'pti'] }, runs: pageTableIsolation,
    where: ['way-in', 'way-out'],
    threat: READS_KERNEL,
    does: 'Switches page tables at kernel entry, and back at kernel exit.',
    cpus: 'Intel through Skylake, Kaby Lake and early Coffee Lake. No AMD CPU.'
  },
  {
    id: 'ibrs', name: 'Legacy IBRS', short: 'IBRS', arch: 'x86', against: 'Spectre v2, Retbleed',
    switches: { spectre_v2: ['spectre_v2=off', 'noibrs'], retbleed: [] },
    runs: method(/^(ibrs( \(.*\))?|indirect branch restricted speculation)$/),
    where: ['way-in', 'way-out'],
    threat: STEERS_JUMPS,
    does: 'Writes a control register to restrict prediction, and again to release it.',
    cpus: 'Skylake-era Intel without enhanced IBRS.'
  },
  {
    id: 'bhi-loop', name: 'Branch-history clearing', short: 'BHI', arch: 'x86',
    against: 'Branch history injection',
    switches: { spectre_v2: ['spectre_bhi=off'] }, runs: historyLoopOnX86,
    where: ['way-in'], replay: { probe: 'replay_bhb_clear' },
    threat: STEERS_BY_HISTORY,
    does: 'Runs a loop of branches that pushes the program’s history out.',
    cpus: 'Intel before Alder Lake, with enhanced IBRS or in a guest without retpolines.'
  },
  {
    id: 'untrain', name: 'Return untraining', arch: 'x86', against: 'Retbleed',
    switches: { retbleed: ['retbleed=off'] }, runs: returnUntraining,
    where: ['way-in', 'handler'], each: 'return',
    threat: STEERS_RETURNS,
    does: 'Resets the prediction of one return, then sends every kernel return through it.',
    cpus: 'AMD through Zen 2, unless Safe RET has taken its place.'
  },
  {
    id: 'safe-ret', name: 'Safe RET', arch: 'x86', against: 'Inception (SRSO)',
    switches: { spec_rstack_overflow: ['spec_rstack_overflow=off'] }, runs: method(/^safe ret$/),
    where: ['handler', 'way-in'], each: 'return',
    replay: { probe: 'replay_safe_ret', baseline: 'replay_plain_ret' },
    threat: STEERS_RETURNS,
    does: 'Makes every kernel return mispredict, to a harmless place.',
    cpus: 'AMD Zen to Zen 4, and guests whose host does not tell them they are safe.'
  },
  {
    id: 'entry-ibpb', name: 'Predictor flush', short: 'IBPB', arch: 'x86', against: 'Retbleed, Inception',
    switches: { retbleed: ['retbleed=off'], spec_rstack_overflow: ['spec_rstack_overflow=off'] },
    runs: method(/^ibpb$/),
    where: ['way-in'],
    threat: STEERS_RETURNS,
    does: 'Empties the branch predictor (IBPB) at every entry.',
    cpus: 'AMD, where the owner chose it at boot.'
  },
  {
    id: 'retpoline', name: 'Retpolines', arch: 'x86', against: 'Spectre v2',
    switches: { spectre_v2: ['spectre_v2=off'] }, runs: method(/(?<!amd (asm )?)retpoline/),
    where: ['handler'], each: 'branch', slight: true,
    replay: { probe: 'replay_retpoline', baseline: 'replay_indirect_call' },
    threat: STEERS_JUMPS,
    does: 'Turns each indirect jump into a return, whose speculation is trapped in a loop.',
    cpus: 'CPUs that use neither form of IBRS.'
  },
  {
    id: 'lfence', name: 'Fenced jumps', arch: 'x86', against: 'Spectre v2',
    // What kernels once called the AMD retpoline is an LFENCE and a plain jump.
    switches: { spectre_v2: ['spectre_v2=off'] }, runs: method(/lfence|amd (asm )?retpoline/),
    where: ['handler'], each: 'branch', slight: true,
    threat: STEERS_JUMPS,
    does: 'Waits at an LFENCE before each indirect jump.',
    cpus: 'AMD, on kernels from before March 2022.'
  },
  {
    id: 'stuffing', name: 'Call-depth tracking', arch: 'x86', against: 'Retbleed',
    switches: { retbleed: ['retbleed=off'], indirect_target_selection: [] },
    runs: anyField(/stuffing/),
    where: ['handler'], each: 'return',
    threat: STEERS_RETURNS,
    does: 'Counts calls and returns, and refills the return predictor before it runs dry.',
    cpus: 'Skylake-era Intel, where the owner chose it at boot.'
  },
  {
    id: 'its', name: 'ITS thunks', short: 'ITS', arch: 'x86', against: 'Indirect target selection',
    switches: { indirect_target_selection: ['indirect_target_selection=off'] },
    runs: method(/^aligned branch/),
    where: ['handler'], each: 'return', slight: true,
    threat: 'A jump in the lower half of a cache line can be predicted to the wrong target.',
    does: 'Sends such jumps and returns through copies in the upper half.',
    cpus: 'Intel from Cascade Lake to Rocket Lake.'
  },
  {
    id: 'verw', name: 'Buffer clearing', short: 'VERW', arch: 'x86', against: 'MDS, TAA, RFDS, TSA',
    switches: {
      mds: ['mds=off'], tsx_async_abort: ['tsx_async_abort=off'],
      reg_file_data_sampling: ['reg_file_data_sampling=off'], tsa: ['tsa=off']
    },
    runs: method(/^clear (cpu buffers|register file)/),
    where: ['way-out'], replay: { probe: 'replay_verw' },
    threat: 'A program samples what the kernel left in the CPU’s internal buffers.',
    does: 'Flushes the core’s internal buffers with one VERW instruction, just before returning.',
    cpus: 'Older Intel, Intel’s Atom and hybrid cores to Raptor Lake, AMD Zen 3 and Zen 4.'
  },
  {
    id: 'eibrs', name: 'Enhanced IBRS', arch: 'x86', against: 'Spectre v2',
    switches: { spectre_v2: ['spectre_v2=off'] }, runs: method(/^(enhanced .*ibrs|eibrs)/),
    where: [],
    threat: STEERS_JUMPS,
    does: 'Has the CPU keep the kernel’s predictions apart. Set once, with no step in the call.',
    cpus: 'Intel from Cascade Lake; AMD from Zen 4, as Automatic IBRS.'
  },
  {
    id: 'kpti', name: 'Page-table isolation', short: 'KPTI', arch: 'arm64', against: 'Meltdown',
    switches: { meltdown: ['kpti=0'] }, runs: pageTableIsolation,
    where: ['way-in', 'way-out'],
    threat: READS_KERNEL,
    does: 'Enters and leaves through a trampoline that switches page tables.',
    cpus: 'Cores not known to be safe, and, to hide the kernel’s address, safe ones without E0PD.'
  },
  {
    id: 'bhb', name: 'Branch-history clearing', short: 'BHB', arch: 'arm64', against: 'Spectre-BHB',
    switches: { spectre_v2: ['nospectre_bhb'] }, runs: historyClearingOnArm,
    where: ['way-in'], replay: { probe: 'replay_bhb_clear' },
    threat: STEERS_BY_HISTORY,
    does: 'Overwrites that history with a loop, an instruction or a call to firmware.',
    cpus: 'Big cores without ECBHB: 8 rounds on Cortex-A72, 24 on Neoverse N1, 32 on V1 and N2.'
  },
  {
    id: 'ssbd-firmware', name: 'Store-bypass firmware call', short: 'SSBD', arch: 'arm64', against: 'Spectre v4',
    switches: { spec_store_bypass: ['ssbd=force-off'] }, runs: storeBypassFirmware,
    where: ['way-in', 'way-out'],
    threat: 'A load runs ahead of a store to the same address, and sees the stale value.',
    does: 'Asks firmware to forbid that at kernel entry, and to allow it at kernel exit.',
    cpus: 'Cores from before the SSBS bit, such as Cortex-A72, where firmware offers it.'
  },
  {
    id: 'entry-flush', name: 'Cache flush on entry', arch: 'other', against: 'Meltdown',
    switches: { meltdown: ['no_entry_flush'] }, runs: entryFlushOnPower,
    where: ['way-in'],
    threat: 'A program gets the kernel to load from its memory, and so to leak what is cached.',
    does: 'Empties the first-level data cache at kernel entry.',
    cpus: 'IBM POWER9, and older partitions, which may be moved to one.'
  },
  {
    id: 'rfi-flush', name: 'Cache flush on return', arch: 'other', against: 'Meltdown',
    switches: { meltdown: ['no_rfi_flush'] }, runs: method(/^rfi flush/),
    where: ['way-out'],
    threat: READS_KERNEL,
    does: 'Empties the first-level data cache before returning.',
    cpus: 'IBM POWER7 to POWER9.'
  },
  {
    id: 'expoline', name: 'Execute trampolines', arch: 'other', against: 'Spectre v2',
    switches: { spectre_v2: ['nospectre_v2'] }, runs: method(/^execute trampolines/),
    where: ['handler'], each: 'branch',
    threat: STEERS_JUMPS,
    does: 'Makes each indirect jump through an instruction that is not predicted.',
    cpus: 'IBM Z without the etoken facility.'
  }
] as const satisfies Mitigation[];

export type MitigationId = (typeof MITIGATIONS)[number]['id'];
