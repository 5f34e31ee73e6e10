/** A call with mitigations on and off: measured by a pair of runs, or else estimated. */
import { sort } from 'd3-array';
import type { Basis } from '$lib/domain/cost/basis.ts';
import { byOperation, type Machine } from '$lib/domain/cost/by-operation.ts';
import { whatWasSwitched, type Pair } from '$lib/domain/crowd/pairs.ts';
import { machineKey } from '$lib/domain/machine/machine-key.ts';
import { describeMachine } from '$lib/domain/machine/machine.ts';
import { HEADLINE, headlineOf } from '$lib/domain/result/headline.ts';
import type { Run } from '$lib/domain/result/schema.ts';

export const CALLS = [
  { value: HEADLINE, label: 'Null call', words: 'a null call' },
  { value: 'file_read_sequential', label: 'Read', words: 'a 4\u00a0KiB read' },
  { value: 'stat', label: 'Stat', words: 'a file lookup' },
  { value: 'open_close', label: 'Open, close', words: 'an open and close' }
] as const;
export type Call = (typeof CALLS)[number];

export interface OnOff {
  run: Run;
  call: Call;
  onNs: number;
  offNs: number;
  /** The least and the most that `offNs` may be. */
  range: [number, number];
  basis: Basis;
  /** What was switched off, if not every mitigation. */
  only: string | null;
}

function measured({ on, off }: Pair, call: Call): OnOff | [] {
  const [onNs, offNs] = [on, off].map(({ result }) => result.probes[call.value]?.ns);
  if (!onNs || !offNs) return [];
  const isAll = describeMachine(off.result.machine).mitigations === 'off';
  const only = isAll ? null : whatWasSwitched(on.result, off.result);
  return { run: on, call, onNs, offNs, range: [offNs, offNs], basis: 'measured', only };
}

function estimated(machine: Machine, call: Call): OnOff | [] {
  const [on, off] = [byOperation(machine, call.value), byOperation(machine, call.value, [])];
  if (!on || !off || !machine.off) return [];
  const times = { onNs: on.ns, offNs: off.ns, range: off.range };
  return { run: machine.run, call, ...times, basis: 'estimated', only: null };
}

export const isSameMachine = (a: Run, b: Run): boolean =>
  machineKey(a.result) === machineKey(b.result);

/**
 * One entry a machine. They are in the order of their null calls, so that each keeps its place when
 * the reader changes the call. A machine's first pair stands in place of any estimate.
 */
export function onAndOff(machines: Machine[], pairs: Pair[], call: Call = CALLS[0]): OnOff[] {
  const paired = pairs
    .filter(({ on }, at) => at === pairs.findIndex((other) => isSameMachine(on, other.on)))
    .flatMap((pair) => measured(pair, call));
  const others = machines
    .filter(({ run }) => !paired.some((each) => isSameMachine(each.run, run)))
    .flatMap((machine) => estimated(machine, call));
  return sort([...paired, ...others], ({ run }) => headlineOf(run.result).ns);
}
