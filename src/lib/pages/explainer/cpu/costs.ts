/** What a step of the drawn CPU costs on real machines. */
import { greatest, sum } from 'd3-array';
import type { Segment, Table } from '$lib/charts/types.ts';
import { byOperation, type Machine } from '$lib/domain/cost/by-operation.ts';
import { isMostlyNamed, shareIn, type CausePart } from '$lib/domain/cost/causes.ts';
import { mitigationsNamed } from '$lib/domain/machine/mitigations.ts';
import { costRange, formatTime, roughly } from '$lib/domain/text/units.ts';
import { capitalised } from '$lib/domain/text/words.ts';
import { CAUSE_TONES } from '$lib/figures/breakdown/bars.ts';
import type { View } from '$lib/figures/chosen/view.ts';
import { CPU_STEPS, cpuStepOf, type CpuStepId } from '$lib/figures/cpu-steps.ts';
import { cpuIn, rowLabel } from '$lib/figures/machine-label.ts';
import { STEPS } from './steps.ts';

export interface Costs {
  heading: string;
  rows: { label: string; segments: Segment[]; text: string }[];
  note: string;
}

type Shown = Pick<View, 'run' | 'rows' | 'causes'>;

const machinesIn = ({ rows, causes }: Shown): Machine[] =>
  rows.flatMap((run) => {
    const own = causes[run.id];
    return own ? { ...own, run } : [];
  });

/** The step about Safe RET explains retpolines too, but gives the price of Safe RET alone. */
const isPricedIn = (step: CpuStepId, id: string) => cpuStepOf(id) === step && id !== 'retpoline';

/** The step about Spectre stands for all mitigations together. */
function isPartOf(step: CpuStepId, { kind, mitigations }: CausePart): boolean {
  if (step === 'switch') return kind === 'switch';
  return (
    kind === 'mitigation' && (step === 'guess' || mitigations.some((id) => isPricedIn(step, id)))
  );
}

const timeOf = (parts: CausePart[]) => formatTime(roughly(sum(parts, ({ ns }) => ns)));

/** "90 ns (60–120 ns)", for a step's parts of a call. */
function rangedTimeOf(step: CpuStepId, call: { parts: CausePart[] }): string {
  const callNs = sum(call.parts, ({ ns }) => ns);
  const { share, low, high } = shareIn(call, (part) => isPartOf(step, part));
  const [ns = 0, min = 0, max = 0] = [share, low, high].map((each) => roughly(each * callNs));
  return `${formatTime(ns)} (${costRange({ min, max }, 'ns')})`;
}

function costIn(step: CpuStepId, machine: Machine, isRanged = false): string {
  const own = machine.parts.filter((part) => isPartOf(step, part));
  if (own.length === 0) {
    if (step === 'switch') return 'unknown';
    if (step === 'guess' && machine.machine.unprotected) return 'unprotected';
    if (step === 'guess') return isMostlyNamed(machine) ? 'next to none' : 'unknown';
    const runsIt = machine.evidence.mitigations.some(({ id }) => isPricedIn(step, id));
    const { mitigations, unprotected } = machine.machine;
    if (runsIt || mitigations === 'unknown') return 'unknown';
    const attacks = mitigationsNamed([step])[0]?.against.split(', ') ?? [];
    return attacks.some((attack) => unprotected?.includes(attack)) ? 'unprotected' : 'none';
  }
  const holdsMore = ({ mitigations, evidence }: CausePart) =>
    step === 'switch' ? evidence === 'elimination' : step !== 'guess' && mitigations.length > 1;
  const time = isRanged ? rangedTimeOf(step, machine) : timeOf(own);
  return `${own.some(holdsMore) ? 'up to ' : ''}${time}`;
}

/** What Safe RET adds to a `stat`: on the chosen machine, or else on the one that pays most. */
function returnsNote(machines: Machine[], chosen?: Machine): string {
  const paying = machines.flatMap((machine) => {
    const stat = byOperation(machine, 'stat');
    const parts = stat?.parts.filter((part) => isPartOf('safe-ret', part));
    const returns = parts?.find(({ place }) => place === 'returns')?.times;
    return stat && parts && returns ? { machine, parts, returns, stat } : [];
  });
  const one =
    paying.find(({ machine }) => machine === chosen) ??
    greatest(paying, ({ parts }) => sum(parts, ({ ns }) => ns));
  if (!one) return '';
  return `A traced stat makes ${one.returns} returns, and pays ${rangedTimeOf('safe-ret', one.stat)} on ${cpuIn(one.machine)}.`;
}

function noteOn(step: CpuStepId, machines: Machine[], chosen?: Machine): string {
  if (step === 'switch') {
    const call = chosen?.run.result.probes.function_call;
    return call
      ? `A whole function call takes ${formatTime(call.ns)} on ${cpuIn(chosen)}. A real pipeline is far deeper than the drawing’s, so a drain loses far more.`
      : '';
  }
  if (step === 'guess') {
    return 'This first kind of Spectre is cheap to stop, by masking the index. Its relatives, in the next steps, cost this much.';
  }
  const neededBy = `Needed by: ${mitigationsNamed([step])[0]?.cpus}`;
  return step === 'safe-ret' ? `${returnsNote(machines, chosen)} ${neededBy}` : neededBy;
}

const NAMES: Partial<Record<CpuStepId, string>> = {
  switch: 'the mode switch',
  guess: 'mitigations',
  'bhi-loop': 'history clearing'
};
const nameOf = (step: CpuStepId): string => NAMES[step] ?? STEPS[step].tab;

export function costsOf(step: CpuStepId, view: Shown): Costs {
  const machines = machinesIn(view);
  const segmentOf = (part: CausePart): Segment =>
    isPartOf(step, part)
      ? { value: part.ns, tone: CAUSE_TONES[part.kind] }
      : { value: part.ns, tone: 'neutral', dimmed: true };
  return {
    heading: `The cost of ${nameOf(step)} in a real null call`,
    rows: machines.map((machine) => ({
      label: rowLabel(machine).label,
      segments: machine.parts.map(segmentOf),
      text: costIn(step, machine)
    })),
    note: noteOn(
      step,
      machines,
      machines.find(({ run }) => run.id === view.run.id)
    )
  };
}

export const costTable = (view: Shown): Table => ({
  columns: ['In a null call', ...CPU_STEPS.map((step) => capitalised(nameOf(step)))],
  rows: machinesIn(view).map((machine) => [
    rowLabel(machine).label,
    ...CPU_STEPS.map((step) => costIn(step, machine, true))
  ])
});
