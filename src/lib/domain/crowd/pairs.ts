/** Two runs of one machine that differ in their mitigations and in nothing else that matters. */
import { cyclesOf } from '../result/cycles.ts';
import { contradictions } from '../result/contradictions.ts';
import { headlineOf } from '../result/headline.ts';
import type { Result, Run } from '../result/schema.ts';
import { digest, machineKey } from '../machine/machine-key.ts';
import { archOf, environmentOf } from '../machine/machine.ts';
import {
  customSwitches,
  mitigationState,
  runningMitigations
} from '../machine/mitigations-state.ts';
import { syscallMitigations } from '../machine/mitigations.ts';
import { hasLess, isSlowerWithout, pairsAmong } from './sides.ts';

export { machineKey };

export interface Pair {
  on: Run;
  off: Run;
}

type Condition = [what: string, read: (result: Result) => string | number | null, fix: string];

function seccompState({ machine: { environment } }: Result): string {
  if (!environment.seccomp_mode) return 'no filter';
  const count = environment.seccomp_filters ?? 1;
  return count === 1 ? 'one filter' : `${count} filters`;
}

const coreType = ({ machine: { cpu } }: Result) =>
  [cpu.core_type, cpu.part && `part 0x${cpu.part.toString(16)}`].filter(Boolean).join(' ') || null;

const environment = ({ machine, run }: Result) =>
  run.guest ? 'a guests.sh guest' : environmentOf(machine);

const smtState = ({ machine: { cpu } }: Result) =>
  cpu.smt === null ? null : cpu.smt ? 'on' : 'off';

const CONDITIONS: Condition[] = [
  ['kernels', ({ machine }) => machine.kernel.release, 'Boot the same kernel for both.'],
  ['environments', environment, 'Run both in the same place.'],
  ['kinds of core', coreType, 'Give both the same --cpu.'],
  ['microcode versions', ({ machine }) => machine.cpu.microcode, 'Measure the older side again.'],
  ['seccomp states', seccompState, 'Start both from the same kind of shell.'],
  ['architectures', ({ machine }) => archOf(machine), 'Run the same build of syscost for both.'],
  ['SMT states', smtState, 'Boot both with nosmt, or neither.'],
  [
    'governors',
    ({ machine }) => machine.cpu.governor,
    'Set the same one, on the same power supply.'
  ],
  [
    'clock sources',
    ({ machine }) => machine.kernel.clocksource,
    'Give both the same clocksource=.'
  ],
  ['measuring methods', ({ method }) => method, 'Use the same version of syscost for both.']
];

/** Everything that protects a run, in a form that can be compared. */
const protections = ({ machine }: Result): string[] => [
  ...runningMitigations(machine),
  ...syscallMitigations(machine).map(({ id }) => `path:${id}`)
];

const isOff = ({ machine }: Result) => mitigationState(machine) === 'off';

const protectionOf = (result: Result) => ({
  mitigations: mitigationState(result.machine),
  protections: protections(result).join(' ')
});

/** What the choice of a pair's sides rests on. Each row of the gallery's index holds it. */
export function sideOf({ id, result }: Run) {
  const { ns } = headlineOf(result);
  // The kernel has a column of its own, and without it few digests differ.
  const rest = CONDITIONS.filter(([what]) => what !== 'kernels');
  return {
    id,
    machine: machineKey(result),
    date: result.run.date,
    kernel: result.machine.kernel.release,
    ...protectionOf(result),
    conditions: digest(rest.map(([, read]) => read(result))),
    mode: result.run.mode,
    ns,
    cycles: cyclesOf(result, headlineOf(result)),
    disturbed: result.quality.disturbed,
    doubt: contradictions(result).length > 0 ? ('contradictory' as const) : null
  };
}

function whyNotOneMachine(a: Result, b: Result): string[] {
  if (a.machine.id !== b.machine.id)
    return [
      `The machine ids differ (${a.machine.id} and ${b.machine.id}). If this is one machine, ` +
        'run both as the same user, or give both the same --machine-id.'
    ];
  // Another kind of core, or of SMT, is a reason of its own.
  const [one, other] = [a.machine.cpu, b.machine.cpu];
  if (one.core_type !== other.core_type || one.smt !== other.smt) return [];
  if (machineKey(a) === machineKey(b)) return [];
  return [
    'The runs share an id, but the CPU models differ, or their steppings, cores or caches. If this is one machine, give both the same --cpu.'
  ];
}

function whyNoContrast(a: Result, b: Result): string[] {
  const states = [mitigationState(a.machine), mitigationState(b.machine)];
  if (states.includes('unknown'))
    return ['A kernel does not report its mitigations, so neither run can be called on or off.'];
  const [off, on] = hasLess(protectionOf(a), protectionOf(b)) ? [a, b] : [b, a];
  if (hasLess(protectionOf(off), protectionOf(on)))
    return isSlowerWithout(headlineOf(off), headlineOf(on)) && !off.quality.disturbed
      ? ['The run with fewer mitigations is slower, so something else changed. Measure it again.']
      : [];
  if (isOff(a)) return ['Mitigations are off in both. Measure once with the default settings.'];
  if (protections(a).join() !== protections(b).join())
    return ['Each run has a mitigation that the other lacks. Boot one with mitigations=off.'];
  if ([a, b].some(({ machine }) => customSwitches(machine).includes('mitigations=off')))
    return ['mitigations=off changed nothing that this kernel reports: there is no price to show.'];
  return [
    'The same mitigations are on in both. Boot once with mitigations=off for the other half.'
  ];
}

/** Every reason, each with its fix. Empty when the two are a pair, in either order. */
export function whyNotPaired(a: Result, b: Result): string[] {
  const strangers = whyNotOneMachine(a, b);
  const differences = CONDITIONS.filter(([, read]) => read(a) !== read(b)).map(
    ([what, read, fix]) =>
      `The ${what} differ (${read(a) ?? 'unknown'} and ${read(b) ?? 'unknown'}). ${fix}`
  );
  const disturbed = [a, b]
    .filter(({ quality }) => quality.disturbed)
    .map(({ run }) => `The run of ${run.date} was disturbed. Measure that side again.`);
  const edited = [a, b]
    .filter((result) => contradictions(result).length > 0)
    .map(({ run }) => `The run of ${run.date} contradicts itself. Measure that side again.`);
  const doubts = new Set([...disturbed, ...edited]);
  return [...strangers, ...differences, ...whyNoContrast(a, b), ...doubts];
}

/** The gallery's pairs, as whole runs. */
export const findPairs = (runs: Run[]): Pair[] =>
  pairsAmong(runs.map((run) => ({ ...sideOf(run), run }))).map(({ on, off }) => ({
    on: on.run,
    off: off.run
  }));

/** What was switched between a pair's sides, in the boot switches' own words where there are any. */
export function whatWasSwitched(on: Result, off: Result): string {
  const [before, after] = [customSwitches(on.machine), customSwitches(off.machine)];
  const added = after.filter((entry) => !before.includes(entry));
  if (added.length > 0) return added.join(' ');
  if (isOff(off)) return 'all mitigations';
  const kept = runningMitigations(off.machine);
  const gone = runningMitigations(on.machine).filter((file) => !kept.includes(file));
  return gone.join(', ') || 'some mitigations';
}
