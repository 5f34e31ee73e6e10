/** Two runs of one machine that differ in their mitigations and in nothing else that matters. */
import { cyclesOf } from '../result/cycles.ts';
import { contradictions } from '../result/contradictions.ts';
import { headlineOf } from '../result/headline.ts';
import type { Result, Run } from '../result/schema.ts';
import { machineKey } from '../machine/machine-key.ts';
import { archOf, environmentOf } from '../machine/machine.ts';
import {
  customSwitches,
  mitigationState,
  runningMitigations
} from '../machine/mitigations-state.ts';
import { syscallMitigations } from '../machine/mitigations.ts';
import { pairsAmong, type Side } from './sides.ts';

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

/** What the choice of a pair's sides rests on. Each row of the gallery's index holds it. */
export function sideOf({ id, result }: Run) {
  const { ns } = headlineOf(result);
  return {
    id,
    machine: machineKey(result),
    date: result.run.date,
    kernel: result.machine.kernel.release,
    mitigations: mitigationState(result.machine),
    protections: protections(result).join(' '),
    conditions: CONDITIONS.map(([, read]) => read(result)).join('\n'),
    mode: result.run.mode,
    ns,
    cycles: cyclesOf(result, headlineOf(result)),
    disturbed: result.quality.disturbed,
    doubt: contradictions(result).length > 0 ? ('contradictory' as const) : null
  };
}

/** What must agree in a pair and does not, each with its fix. */
export function differences(a: Side, b: Side): string[] {
  const valuesOf = ({ kernel, conditions }: Side) => [kernel, ...conditions.split('\n')];
  const [one, other] = [valuesOf(a), valuesOf(b)];
  const kernels = ['kernels', null, 'Boot the same kernel for both.'];
  return [kernels, ...CONDITIONS].flatMap(([what, , fix], at) =>
    one[at] === other[at]
      ? []
      : `The ${what} differ (${one[at] || 'unknown'} and ${other[at] || 'unknown'}). ${fix}`
  );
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
  if (mitigationState(off.machine) === 'off') return 'all mitigations';
  const kept = runningMitigations(off.machine);
  const gone = runningMitigations(on.machine).filter((file) => !kept.includes(file));
  return gone.join(', ') || 'some mitigations';
}
