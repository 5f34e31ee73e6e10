/** Two runs of one machine that differ in their mitigations and in nothing else that matters. */
import type { Result, Run } from '../result/schema.ts';
import { archOf, environmentOf } from './machine.ts';
import { customSwitches, mitigationState, runningMitigations } from './mitigations-state.ts';
import { syscallMitigations } from './mitigations.ts';

export interface Pair {
  on: Run;
  off: Run;
}

/** FNV-1a. The key is in every row of the gallery's index, so it is kept short. */
function digest(text: string): string {
  let hash = 0x811c9dc5;
  for (let i = 0; i < text.length; i++) hash = Math.imul(hash ^ text.charCodeAt(i), 0x01000193);
  return (hash >>> 0).toString(36);
}

/** A machine is an id with a CPU model. The kinds of core in one Arm chip are one model. */
export function machineKey({ machine: { id, cpu } }: Result): string {
  const model = cpu.core_type && cpu.part !== null ? [] : [cpu.model_name, cpu.part, cpu.uarch];
  return `${id}-${digest([cpu.vendor_id, cpu.family, cpu.model, ...model].join())}`;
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

/** Whether `off` has had something taken from `on`, and nothing added. */
function hasLess(off: Result, on: Result): boolean {
  if (isOff(on) || isOff(off)) return !isOff(on);
  const [fewer, more] = [protections(off), protections(on)];
  return fewer.length < more.length && fewer.every((name) => more.includes(name));
}

function whyNotOneMachine(a: Result, b: Result): string[] {
  if (a.machine.id !== b.machine.id)
    return [
      `The machine ids differ (${a.machine.id} and ${b.machine.id}). If this is one machine, ` +
        'run both as the same user, or give both the same --machine-id.'
    ];
  return machineKey(a) === machineKey(b)
    ? []
    : ['The runs share an id, but the CPU models differ.'];
}

function whyNoContrast(a: Result, b: Result): string[] {
  const states = [mitigationState(a.machine), mitigationState(b.machine)];
  if (states.includes('unknown'))
    return ['A kernel does not report its mitigations, so neither run can be called on or off.'];
  if (hasLess(a, b) || hasLess(b, a)) return [];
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
  return [...strangers, ...differences, ...whyNoContrast(a, b), ...new Set(disturbed)];
}

/** The sides are the latest run of the most protected boot, and the latest of the least. */
function pairIn(runs: Run[]): Pair[] {
  if (runs.length < 2) return [];
  const ranked = runs
    .map((run) => ({
      run,
      isDefault: Number(mitigationState(run.result.machine) === 'default'),
      level: isOff(run.result) ? -1 : protections(run.result).length,
      order: run.result.run.date + run.id
    }))
    .sort((a, b) => (a.order < b.order ? 1 : -1));
  const ons = ranked.toSorted((a, b) => b.isDefault - a.isDefault || b.level - a.level);
  const offs = ranked.toSorted((a, b) => a.level - b.level);
  const [least] = offs;
  const on = least && ons.find(({ run }) => hasLess(least.run.result, run.result));
  return on ? [{ on: on.run, off: least.run }] : [];
}

/** At most one pair for each machine and set of conditions, whatever the order of the runs. */
export function findPairs(runs: Run[]): Pair[] {
  const groups = new Map<string, Run[]>();
  for (const run of runs) {
    const { result } = run;
    if (result.quality.disturbed || mitigationState(result.machine) === 'unknown') continue;
    const key = JSON.stringify([machineKey(result), ...CONDITIONS.map(([, read]) => read(result))]);
    const group = groups.get(key);
    if (group) group.push(run);
    else groups.set(key, [run]);
  }
  return [...groups.keys()].sort().flatMap((key) => pairIn(groups.get(key) ?? []));
}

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
