/** Which mitigations act on a machine's syscall path, and what replaying them there costs. */
import type { MachineFacts } from '../result/machine-schema.ts';
import type { Result } from '../result/schema.ts';
import { MITIGATIONS, type Mitigation, type MitigationId } from './mitigations-catalogue.ts';
import { pageTableIsolation } from './mitigations-state.ts';
import { archFamily, vulnerability } from './mitigations-strings.ts';

export type { Mitigation };

/** null when the kernel does not say. */
type Test = (facts: MachineFacts) => boolean | null;

/** Whether one of these files is running with a matching method: its first field, or any. */
const reports =
  (files: string[], pattern: RegExp, field: 'first' | 'any' = 'first'): Test =>
  (facts) => {
    const known = files.map((f) => vulnerability(facts, f)).filter((v) => v.status !== 'unknown');
    if (known.length === 0) return null;
    return known.some(
      ({ status, fields }) =>
        status === 'running' &&
        fields.slice(0, field === 'first' ? 1 : undefined).some((text) => pattern.test(text))
    );
  };

const V2 = ['spectre_v2'];
const BUFFER_LEAKS = ['mds', 'tsx_async_abort', 'reg_file_data_sampling', 'tsa'];
const hidesHistoryField = reports(V2, /unprivileged ebpf/);

const TESTS: Record<MitigationId, Test> = {
  pti: pageTableIsolation,
  ibrs: reports([...V2, 'retbleed'], /^(ibrs( \(.*\))?|indirect branch restricted speculation)$/),
  'bhi-loop': (facts) =>
    hidesHistoryField(facts) ? null : reports(V2, /^bhi sw loop$/, 'any')(facts),
  untrain: reports(['retbleed'], /^untrained return thunk/),
  'safe-ret': reports(['spec_rstack_overflow'], /^safe ret$/),
  'entry-ibpb': reports(['retbleed', 'spec_rstack_overflow'], /^ibpb$/),
  retpoline: reports(V2, /(?<!amd (asm )?)retpoline/),
  // What kernels once called the AMD retpoline is an LFENCE and a plain jump.
  lfence: reports(V2, /lfence|amd (asm )?retpoline/),
  stuffing: reports(['retbleed', 'indirect_target_selection'], /stuffing/, 'any'),
  its: reports(['indirect_target_selection'], /^aligned branch/),
  verw: reports(BUFFER_LEAKS, /^clear (cpu buffers|register file)/),
  eibrs: reports(V2, /^(enhanced .*ibrs|eibrs)/),
  kpti: pageTableIsolation,
  bhb: reports(V2, /^(bhb|unprivileged ebpf enabled)$/, 'any'),
  'ssbd-firmware': (facts) => {
    const mitigated = reports(['spec_store_bypass'], /prctl/)(facts);
    return mitigated && (facts.cpu.flags ? !facts.cpu.flags.includes('ssbs') : null);
  },
  'rfi-flush': reports(['meltdown'], /^rfi flush/),
  expoline: reports(V2, /^execute trampolines/)
};

/** Whether this machine runs it; null when its kernel does not say. */
export function isActive(mitigation: Mitigation, facts: MachineFacts): boolean | null {
  if (mitigation.arch !== archFamily(facts)) return false;
  return facts.environment.sandbox ? null : TESTS[mitigation.id as MitigationId](facts);
}

/** Every mitigation known to be active, those set once at boot too. */
export const activeMitigations = (facts: MachineFacts): Mitigation[] =>
  MITIGATIONS.filter((mitigation) => isActive(mitigation, facts));

/** The patches that added this field also replaced the table of handlers with a `switch`. */
const dispatchesBySwitch = (facts: MachineFacts): boolean =>
  vulnerability(facts, 'spectre_v2').fields.some((field) => field.startsWith('bhi '));

/**
 * Those with a step in a syscall. One keeps its `replay` only if the headline call is sure to run
 * it, and the first of `where` is the place to count that.
 */
export const syscallMitigations = (facts: MachineFacts): Mitigation[] =>
  activeMitigations(facts)
    .filter(({ where }) => where.length > 0)
    .map((mitigation) =>
      mitigation.id === 'retpoline' && dispatchesBySwitch(facts)
        ? { ...mitigation, replay: undefined }
        : mitigation
    );

/** What one occurrence costs when replayed in user mode, a lower bound; null if it was not. */
export function replayedCost(
  { replay }: Mitigation,
  { probes }: Result
): { cycles: number; ns: number } | null {
  const replayed = replay && probes[replay.probe];
  const baseline = replay?.baseline ? probes[replay.baseline] : { cycles: 0, ns: 0 };
  if (!replayed || !baseline) return null;
  return {
    cycles: Math.max(0, replayed.cycles - baseline.cycles),
    ns: Math.max(0, replayed.ns - baseline.ns)
  };
}
