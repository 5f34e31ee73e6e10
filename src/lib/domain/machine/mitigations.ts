/** Which mitigations act on a machine's syscall path, and what replaying them there costs. */
import { hasCycles } from '../result/cycles.ts';
import type { MachineFacts } from '../result/machine-schema.ts';
import type { Result } from '../result/schema.ts';
import { MITIGATIONS, type Mitigation } from './mitigations-catalogue.ts';
import { archFamily, vulnerability } from './mitigations-strings.ts';

export type { Mitigation };

/** Whether this machine runs it; null when its kernel does not say. */
export function isActive(mitigation: Mitigation, facts: MachineFacts): boolean | null {
  if (mitigation.arch !== archFamily(facts)) return false;
  return facts.environment.sandbox
    ? null
    : mitigation.runs(facts, Object.keys(mitigation.switches));
}

/** Every mitigation known to be active, those set once at boot too. */
export const activeMitigations = (facts: MachineFacts): Mitigation[] =>
  MITIGATIONS.filter((mitigation) => isActive(mitigation, facts));

/** The patches that added this field also replaced the table of handlers with a `switch`. */
const dispatchesBySwitch = (facts: MachineFacts): boolean =>
  vulnerability(facts, 'spectre_v2').fields.some((field) => field.startsWith('bhi '));

/** Those with a step in a syscall. */
export const syscallMitigations = (facts: MachineFacts): Mitigation[] =>
  activeMitigations(facts).filter(({ where }) => where.length > 0);

/** Those that a null call runs. With no indirect jump left in it, what guards one never runs. */
export const nullCallMitigations = (facts: MachineFacts): Mitigation[] =>
  syscallMitigations(facts).filter(
    ({ id }) => !(['retpoline', 'lfence'].includes(id) && dispatchesBySwitch(facts))
  );

export const mitigationsNamed = (ids: string[]): Mitigation[] =>
  MITIGATIONS.filter(({ id }) => ids.includes(id));

/** "Buffer clearing (VERW)" */
export const fullName = ({ name, short }: Mitigation): string =>
  short && !name.includes(short) ? `${name} (${short})` : name;

/** What turns it off on this machine: one switch for each flaw that the kernel runs it against. */
export function bootSwitches({ switches }: Mitigation, facts: MachineFacts): string[] {
  const all = Object.entries(switches).filter(([, names]) => names.length > 0);
  const needed = all.filter(([file]) => vulnerability(facts, file).status === 'running');
  return (needed.length > 0 ? needed : all).flatMap(([, names]) => names.slice(0, 1));
}

/** The cycles that one occurrence takes when replayed in user mode, a lower bound; null if it was not. */
export function replayedCycles(
  mitigation: Mitigation,
  { probes, method, machine }: Result
): number | null {
  const { replay } = mitigation;
  if (!hasCycles({ machine })) return null;
  // On Zen 3 the kernel's VERW leaves the L1 cache cold, and one in user space does not.
  if (mitigation.id === 'verw' && machine.cpu.vendor_id === 'AuthenticAMD') return null;
  // Method 1 ended the arm64 loop with a slower barrier than the kernel's SB: no lower bound.
  if (method === 1 && machine.cpu.flags?.includes('sb')) return null;
  const replayed = replay && probes[replay.probe];
  const baseline = replay?.baseline ? probes[replay.baseline] : { cycles: 0 };
  return replayed && baseline ? Math.max(0, replayed.cycles - baseline.cycles) : null;
}
