// What a profiler saw of the headline call, sorted by where in the call the time was really spent.
import type { Sampled } from '../result/sampled-schema.ts';
import type { Result } from '../result/schema.ts';

export const SAMPLED_STAGES = ['way-in', 'handler', 'way-out', 'user'] as const;
export type SampledStage = (typeof SAMPLED_STAGES)[number];

/** The one instruction after the syscall's, and all other user code. No kernel name has brackets. */
export const AFTER_SYSCALL = '[after syscall]';
export const OTHER_USER_CODE = '[user code]';

export const EVENT_NAMES: Record<Sampled['event'], string> = {
  cycles: 'the cycle counter',
  'cpu-clock': 'the CPU clock'
};

/** Parts of function names that give a hook away. */
const HOOKS = {
  audit: /__audit_|audit_filter/,
  seccomp: /seccomp|secure_computing/,
  BPF: /bpf/,
  tracing: /ftrace|trace_event|perf_syscall/,
  'a module': /\[module]/
};
export type Hook = keyof typeof HOOKS;

/** An interrupt may run any code, so a stray sample or two prove no hook. */
const FEWEST_HOOK_SAMPLES = 10;

export interface SampledShare {
  /** Where a profiler reports it. */
  function: string;
  share: number;
  /** Where the time went. */
  stage: SampledStage;
  /** The samples were delayed while interrupts were off, so they belong to earlier code. */
  late: boolean;
  hook: Hook | null;
}

/** The functions that turn interrupts back on after kernel entry, by architecture and version. */
const ENABLES_INTERRUPTS =
  /^(do_syscall_64|syscall_enter_from_user_mode|(do_)?el0_svc(_common|_handler)?)$/;

/** Code that runs with interrupts off, which only a sample taken by NMI can land in. */
const WAY_IN =
  /^(entry_SYSCALL_64|entry_untrain_ret|clear_bhb_loop|(entry|write)_ibpb|el0t?_(64_)?sync)/;
const WAY_OUT =
  /sysret|exit_to_user_mode|return_to_usermode|prepare_exit_to|syscall_return_slowpath|^ret_to_user/i;

function stageOf(name: string): SampledStage {
  if (WAY_OUT.test(name)) return 'way-out';
  return WAY_IN.test(name) ? 'way-in' : 'handler';
}

const hookOf = (name: string) =>
  (Object.keys(HOOKS) as Hook[]).find((hook) => HOOKS[hook].test(name)) ?? null;

const sum = (shares: { share: number }[]) => shares.reduce((all, { share }) => all + share, 0);

/** Whether samples landed inside the entry code, as those of a cycle counter do on x86. */
const seesEntryCode = ({ event, kernel }: Sampled): boolean =>
  event === 'cycles' && Object.keys(kernel).some((name) => WAY_IN.test(name));

/** The function with the instruction on which the samples due during kernel entry piled up. */
function endOfWayIn(sampled: Sampled): string | undefined {
  if (seesEntryCode(sampled)) return undefined;
  return Object.entries(sampled.kernel)
    .filter(([name]) => ENABLES_INTERRUPTS.test(name))
    .sort(([, a], [, b]) => b.peak_share - a.peak_share)[0]?.[0];
}

/**
 * Every share, in the order of the call and then by size. They add up to 1. The function in which
 * interrupts come back on appears twice: once for kernel entry, and once for its own work.
 */
export function sampledShares({ sampled }: Pick<Result, 'sampled'>): SampledShare[] {
  if (!sampled) return [];
  const pileUp = endOfWayIn(sampled);
  const row = (name: string, share: number, stage: SampledStage, late = false): SampledShare => ({
    function: name,
    share,
    stage,
    late,
    hook: hookOf(name)
  });
  const rows = [
    ...Object.entries(sampled.kernel).flatMap(([name, { share, peak_share }]) =>
      name === pileUp
        ? [row(name, peak_share, 'way-in', true), row(name, share - peak_share, 'handler')]
        : [row(name, share, stageOf(name))]
    ),
    row(AFTER_SYSCALL, sampled.after_syscall_share, 'way-out', !seesEntryCode(sampled)),
    row(OTHER_USER_CODE, sampled.other_user_share, 'user')
  ].filter(({ share }) => share > 0);
  // The file's shares are rounded to four digits.
  const total = sum(rows);
  const order = ({ stage }: SampledShare) => SAMPLED_STAGES.indexOf(stage);
  return rows
    .map((each) => ({ ...each, share: each.share / total }))
    .sort((a, b) => order(a) - order(b) || b.share - a.share);
}

export const stageShare = (shares: SampledShare[], stage: SampledStage): number =>
  sum(shares.filter((each) => each.stage === stage));

/** As a profiler lists them: each function once, the commonest first. */
export function sharesByFunction(shares: SampledShare[]): { function: string; share: number }[] {
  return [...new Set(shares.map((each) => each.function))]
    .map((name) => ({ function: name, share: sum(shares.filter((s) => s.function === name)) }))
    .sort((a, b) => b.share - a.share);
}

/** What else runs inside each call, the costliest first. A seccomp filter is itself BPF. */
export function sampledHooks(result: Pick<Result, 'sampled'>): { hook: Hook; share: number }[] {
  const shares = sampledShares(result);
  const samples = result.sampled?.samples ?? 0;
  return (Object.keys(HOOKS) as Hook[])
    .map((hook) => ({ hook, share: sum(shares.filter((each) => each.hook === hook)) }))
    .filter(({ share }) => Math.round(share * samples) >= FEWEST_HOOK_SAMPLES)
    .sort((a, b) => b.share - a.share);
}
