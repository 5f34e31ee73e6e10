/** One machine's call, with the mitigations that the reader has left on. */
import { greatest, sort, sum } from 'd3-array';
import {
  byOperation,
  mergedByCause,
  type Divided,
  type Machine,
  type Place
} from '$lib/domain/cost/by-operation.ts';
import type { View } from '../chosen/view.ts';

// prettier-ignore
export const CALLS = [
  { value: 'getppid_libc', label: 'getppid', name: 'A getppid', work: 'looks up one number' },
  { value: 'read_1b', label: 'read', name: 'A one-byte read', work: 'copies one byte to you' },
  { value: 'stat', label: 'stat', name: 'A stat', work: 'follows the path to the file' },
  { value: 'open_close', label: 'open', name: 'Opening and closing a file', work: 'opens or closes the file' }
] as const;
export type Call = (typeof CALLS)[number];

export interface Switch {
  name: string;
  label: string;
  /** The mitigations that it turns off. */
  ids: string[];
  ns: number;
  isOn: boolean;
}

export interface Lane {
  machine: Machine;
  /** The call as it was measured. */
  whole: Divided;
  /** The call less what is switched off. */
  left: Divided;
  /** In the order in which the call meets them. */
  switches: Switch[];
}

export const machinesOf = ({ rows, causes }: View): Machine[] =>
  rows.flatMap((run) => {
    const its = causes[run.id];
    return its ? { ...its, run } : [];
  });

/** `off` holds the ids of mitigations. Null if the run did not time this call. */
export function laneOf(machine: Machine, call: string, off: string[] = []): Lane | null {
  const whole = byOperation(machine, call);
  if (!whole) return null;
  const running = machine.evidence.mitigations.map(({ id }) => id);
  const parts = sort(
    mergedByCause(whole.parts).filter(({ kind }) => kind === 'mitigation'),
    ({ name }) => whole.parts.findIndex((part) => part.name === name)
  );
  const switches = parts.map(({ name, label, mitigations, ns }) => {
    // A part that names no mitigation is known to go only when all of them do.
    const ids = mitigations.length > 0 ? mitigations : running;
    return { name, label, ids, ns, isOn: !ids.length || ids.some((id) => !off.includes(id)) };
  });
  const gone = switches.flatMap(({ ids, isOn }) => (isOn ? [] : ids));
  // Mitigations too slight for a switch go with the last one, as under mitigations=off.
  const leaveOn = switches.some(({ isOn }) => isOn)
    ? running.filter((id) => !gone.includes(id))
    : [];
  const left = (gone.length > 0 && byOperation(machine, call, leaveOn)) || whole;
  return { machine, whole, left, switches };
}

/** The time that mitigations take in these places, or in all. */
export const mitigationNs = ({ parts }: Divided, ...places: Place[]): number =>
  sum(parts, ({ kind, place, ns }) =>
    kind === 'mitigation' && (places.length === 0 || places.includes(place)) ? ns : 0
  );

/** From 1, for a stat that is all guarded returns, to −1, for one that is all entry and exit. */
export function leaning(machine: Machine): number {
  const stat = byOperation(machine, 'stat');
  return stat ? (mitigationNs(stat, 'returns') - mitigationNs(stat, 'entry', 'exit')) / stat.ns : 0;
}

/** The machine that pays for its mitigations in the way least like the chosen one's. */
export function contrastTo(chosen: Machine, others: Machine[]): Machine | undefined {
  const own = leaning(chosen);
  return greatest(others, (other) => Math.abs(leaning(other) - own));
}
