/** What the slow-motion figure and its section say. */
import { greatest, sum } from 'd3-array';
import type { Table, Tone } from '$lib/charts/types.ts';
import type { Divided, Machine, Place, PlacedPart } from '$lib/domain/cost/by-operation.ts';
import { byOperation } from '$lib/domain/cost/by-operation.ts';
import { shareIn, type CauseKind } from '$lib/domain/cost/causes.ts';
import { mitigationsNamed } from '$lib/domain/machine/mitigations.ts';
import { costRange, formatShare, formatTime, roughly } from '$lib/domain/text/units.ts';
import { capitalised, inSentence, listed } from '$lib/domain/text/words.ts';
import { CAUSE_TONES } from '../breakdown/bars.ts';
import { cpuIn } from '../machine-label.ts';
import { leaning, mitigationNs, type Call, type Lane } from './lanes.ts';
import { blockAt, returnsBy, type Block } from './timeline.ts';

/** A call pays "little" for mitigations that take less than this share of it. */
const SLIGHT = 0.05;
const NEARLY_ALL = 0.85;
/** A machine is an example of a way to pay if that way leads the other by this share of a stat. */
const CLEAR_LEANING = 0.25;

export const about = (ns: number): string => formatTime(roughly(ns));
const rangeText = (min: number, max: number) =>
  costRange({ min: roughly(min), max: roughly(max) }, 'ns');

const returnsIn = ({ parts }: Divided) => parts.find(({ place }) => place === 'returns');

const PAYS = 'pays for mitigations ';

/** What a call does on one machine. Where its mitigations cannot be placed, that is only its time. */
function finding({ machine, left }: Lane): string {
  if (machine.machine.mitigations === 'off') return 'runs with mitigations off';
  const all = mitigationNs(left);
  const [atEnds, atReturns] = [
    mitigationNs(left, 'entry', 'exit'),
    mitigationNs(left, 'returns', 'caller')
  ];
  const most = Math.max(atEnds, atReturns);
  if (all < SLIGHT * left.ns && !left.isLowerBound) return 'pays little for mitigations';
  if (all < SLIGHT * left.ns || most < all / 2) return `takes ${formatTime(left.ns)}`;
  const ends = (['entry', 'exit'] as const).filter((end) => mitigationNs(left, end) > 0);
  const returns = returnsIn(left)?.times ?? 'its';
  const where = atEnds > atReturns ? listed(ends) : `${returns} returns`;
  return `${PAYS}${most < NEARLY_ALL * all ? 'mostly ' : ''}at ${where}`;
}

export function slowMotionTitle(call: Call, lanes: Lane[]): string {
  const [first = '', second] = lanes.map((lane) => `${finding(lane)} on ${cpuIn(lane.machine)}`);
  if (!second) return `${call.name} ${first}`;
  return `${call.name} ${first}, and ${first.startsWith(PAYS) ? second.replace(PAYS, '') : second}`;
}

export interface Happening {
  name: string;
  says: string;
  tone: Tone;
}

const KIND_NAMES = {
  kernel: 'kernel code',
  switch: 'the mode switch',
  unexplained: 'what is unexplained'
};

function outcome({ whole, left, switches }: Lane): Happening {
  const off = switches.flatMap(({ name, label, isOn }) =>
    isOn ? [] : name.includes(label) ? label : inSentence(name)
  );
  if (off.length > 0) {
    const name = `Without ${off.length === switches.length ? 'mitigations' : listed(off)}`;
    const takes =
      left.basis === 'measured'
        ? `a measured ${formatTime(left.ns)}`
        : `an estimated ${rangeText(...left.range)}`;
    return { name, tone: 'ink', says: `it takes ${takes}, down from ${formatTime(whole.ns)}.` };
  }
  const share = (kind: CauseKind) => sum(whole.parts, (it) => (it.kind === kind ? it.share : 0));
  const rest = (Object.keys(KIND_NAMES) as (keyof typeof KIND_NAMES)[])
    .filter((kind) => share(kind) > 0)
    .map((kind) => `${KIND_NAMES[kind]} ${formatShare(share(kind))}`);
  const { share: own, low, high } = shareIn(whole, ({ kind }) => kind === 'mitigation');
  const known = `about ${formatShare(own)} of the time (${formatShare(low)} to ${formatShare(high)})`;
  const least = own > 0 ? `at least ${formatShare(low)}` : 'an unknown share';
  const taken = whole.isLowerBound
    ? `${least} of the time`
    : own > 0
      ? known
      : 'no time that we can see';
  const says = `take ${listed([taken, ...rest])}.`;
  return { name: 'Mitigations', tone: 'mitigation', says };
}

function whatItDoes({ kind, place, mitigations }: PlacedPart, call: Call): string {
  if (kind === 'switch')
    return `One instruction takes the CPU ${place === 'entry' ? 'into kernel mode' : 'back to user space'}.`;
  if (kind === 'kernel') return `It saves your registers, ${call.work}, and restores them.`;
  if (kind === 'unexplained') return 'This time was measured, but the run cannot divide it.';
  if (place === 'caller') return 'Back in user space, the C library’s return mispredicts too.';
  const does = mitigationsNamed(mitigations).map((each) => each.does);
  return does.join(' ') || 'They go with mitigations off. Where in the call they fall is unknown.';
}

/** The line under the playhead. Teeth pass too quickly to read, so it counts them instead. */
export function happeningAt(lane: Lane, call: Call, blocks: Block[], ns: number): Happening {
  const block = blockAt(blocks, ns);
  if (!block) return outcome(lane);
  const guard = block.teeth.find(({ part }) => part.place === 'returns')?.part;
  if (guard) {
    const [begun, all] = returnsBy(blocks, ns);
    const says = `As the kernel works, ${inSentence(guard.name)} delays each function’s return by about ${about(guard.ns / all)}.`;
    return { name: `Return ${Math.max(1, begun)} of ${all}.`, says, tone: 'mitigation' };
  }
  const { part, from, to } = block;
  const name = `${part.name}, about ${about(to - from)}.`;
  return { name, says: whatItDoes(part, call), tone: CAUSE_TONES[part.kind] };
}

const PLACE_NAMES: Record<Place, string> = {
  entry: 'kernel entry',
  work: 'in the kernel',
  returns: 'each return',
  branches: 'each indirect branch',
  exit: 'kernel exit',
  caller: 'back in user space'
};

export const slowMotionTable = (lanes: Lane[]): Table => ({
  columns: ['Part', 'CPU', 'Where', 'Times', 'In all', 'Range', 'Basis'],
  rows: lanes.flatMap(({ machine, left }) =>
    left.parts.map(({ name, place, times, ns, range: [low, high], basis }) => [
      ...[name, capitalised(cpuIn(machine)), PLACE_NAMES[place], times, formatTime(ns)],
      ...[rangeText(low * left.ns, high * left.ns), basis]
    ])
  )
});

/** For the prose: an example of each way to pay, from the chosen machine if it is one. */
export function twoWaysToPay(chosen: string, machines: Machine[]) {
  function example(direction: 1 | -1) {
    const able = machines.filter((machine) => direction * leaning(machine) > CLEAR_LEANING);
    const machine =
      able.find(({ run }) => run.id === chosen) ?? greatest(able, (it) => direction * leaning(it));
    const [getppid, open] = ['syscall', 'open_close'].map((id) => {
      const call = machine && byOperation(machine, id);
      if (!call) return null;
      const { low, high } = shareIn(call, ({ kind }) => kind === 'mitigation');
      const range = rangeText(low * call.ns, high * call.ns);
      return { adds: about(mitigationNs(call)), range, returns: returnsIn(call)?.times };
    });
    return machine && getppid && open ? { cpu: cpuIn(machine), getppid, open } : null;
  }
  return { walls: example(-1), comb: example(1) };
}
