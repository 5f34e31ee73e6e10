/** A call with mitigations on and off: measured or estimated. */
import { sort } from 'd3-array';
import type { Basis } from '$lib/domain/cost/basis.ts';
import { whatWasSwitched, type Pair } from '$lib/domain/crowd/pairs.ts';
import { machineKey } from '$lib/domain/machine/machine-key.ts';
import { describeMachine } from '$lib/domain/machine/machine.ts';
import { headlineOf } from '$lib/domain/result/headline.ts';
import type { Run } from '$lib/domain/result/schema.ts';
import type { Explained } from '../breakdown/findings.ts';

export interface OnOff {
  run: Run;
  onNs: number;
  offNs: number;
  /** The least and the most that `offNs` may be. */
  range: [number, number];
  basis: Basis;
  /** What was switched off, if not every mitigation. */
  only: string | null;
}

function ofPair({ on, off }: Pair): OnOff {
  const offNs = headlineOf(off.result).ns;
  const isAll = describeMachine(off.result.machine).mitigations === 'off';
  const only = isAll ? null : whatWasSwitched(on.result, off.result);
  const onNs = headlineOf(on.result).ns;
  return { run: on, onNs, offNs, range: [offNs, offNs], basis: 'measured', only };
}

export const isSameMachine = (a: Run, b: Run): boolean =>
  machineKey(a.result) === machineKey(b.result);

/** A row a machine, fastest first. A pair, the earliest given, stands in place of any estimate. */
export function onAndOff(machines: Explained[], pairs: Pair[]): OnOff[] {
  const measured = pairs
    .filter(({ on }, at) => at === pairs.findIndex((other) => isSameMachine(on, other.on)))
    .map(ofPair);
  const others = machines.flatMap(({ run, ns, off }): OnOff | [] => {
    if (!off || measured.some((row) => isSameMachine(row.run, run))) return [];
    const range: OnOff['range'] = [off.range[0] * ns, off.range[1] * ns];
    return { run, onNs: ns, offNs: off.ns, range, basis: off.basis, only: null };
  });
  return sort([...measured, ...others], ({ onNs }) => onNs);
}
