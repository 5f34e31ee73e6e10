/** What mitigations cost, worded so that it holds for any machines. */
import { greatest, sum } from 'd3-array';
import { byOperation, type Machine } from '$lib/domain/cost/by-operation.ts';
import { isReallyMore } from '$lib/domain/cost/difference.ts';
import { exposureSentences } from '$lib/domain/machine/exposure-words.ts';
import { mitigationState } from '$lib/domain/machine/mitigations-state.ts';
import type { Run } from '$lib/domain/result/schema.ts';
import { formatTime, roughly } from '$lib/domain/text/units.ts';
import { capitalised, inSentence, listed } from '$lib/domain/text/words.ts';
import { cpuOf } from '../cpu-of.ts';
import { CALLS, type Call, type OnOff } from './on-off.ts';

/** An estimate within a few percent of the measured time is shown as that time. */
export function offTime({ onNs, offNs, basis }: OnOff): string {
  if (basis === 'measured') return formatTime(offNs);
  return formatTime(isReallyMore(onNs / offNs) ? roughly(offNs) : onNs);
}

/** `own` is the entry of the run's machine, if it has one. */
export function onOffTitle(run: Run, own?: OnOff): string {
  const cpu = cpuOf(run);
  if (!own)
    return mitigationState(run.result.machine) === 'off'
      ? `Mitigations were off on ${cpu}: a run with them on would show their cost`
      : `Only a run with mitigations off can show their cost on ${cpu}`;
  const subject = `With ${own.only ?? 'mitigations off'}, ${own.call.words} on ${cpu}`;
  const [takes, about] = own.basis === 'estimated' ? ['would take', 'about '] : ['takes', ''];
  return isReallyMore(own.onNs / own.offNs)
    ? `${subject} ${takes} ${about}${offTime(own)} instead of ${formatTime(own.onNs)}`
    : `${subject} ${takes} about as long`;
}

/** The labels of a machine's mitigations of one kind, less those too slight to matter. */
const namesOf = ({ evidence }: Machine, isOnce: boolean): string[] =>
  evidence.mitigations
    .filter(({ paid, isSlight }) => !isSlight && (paid === 'call') === isOnce)
    .map(({ label }) => inSentence(label));

/** Null if the run did not time the call, or if we cannot tell its mitigations from the rest. */
function addedNs(machine: Machine, { value }: Call): number | null {
  const divided = byOperation(machine, value);
  if (!divided || divided.isLowerBound) return null;
  return sum(divided.parts, ({ kind, ns }) => (kind === 'mitigation' ? ns : 0));
}

const [NULL_CALL, , , OPEN_CLOSE] = CALLS;

/** Which kinds a machine pays, and what they add. Empty if its kernel does not say what it runs. */
function paysSentence(machine: Machine): string {
  const name = capitalised(cpuOf(machine.run));
  if (machine.machine.mitigations === 'off') return `${name} has them switched off.`;
  const [once, each] = [namesOf(machine, true), namesOf(machine, false)];
  const atReturns = machine.evidence.mitigations.some(({ paid }) => paid === 'return');
  const kinds = [
    once.length > 0 ? `${listed(once)} once a call` : [],
    each.length > 0 ? `${listed(each)} at every ${atReturns ? 'return' : 'indirect branch'}` : []
  ].flat();
  const [toNull, toOpen] = [addedNs(machine, NULL_CALL), addedNs(machine, OPEN_CLOSE)];
  if (kinds.length === 0) return toNull === null ? '' : `${name} pays little of either kind.`;
  const pays = `${name} pays for ${kinds.join(', and for ')}`;
  if (!toNull) return `${pays}.`;
  const about = `${pays}: about ${formatTime(roughly(toNull))}`;
  if (each.length === 0) return `${about}, whatever the call does.`;
  const more = toOpen ? `, but ${formatTime(roughly(toOpen))} to open and close a file` : '';
  return `${about} in a null call${more}.`;
}

/** The chosen machine, then for contrast the slowest one that pays only the other kind. */
export function kindsSentences(chosen: Machine, machines: Machine[]): string {
  const wantsOnce = namesOf(chosen, false).length > 0;
  const contrast = greatest(
    machines.filter(
      (other) =>
        cpuOf(other.run) !== cpuOf(chosen.run) &&
        namesOf(other, wantsOnce).length > 0 &&
        namesOf(other, !wantsOnce).length === 0
    ),
    (other) => addedNs(other, OPEN_CLOSE) ?? 0
  );
  const exposure = { ...chosen.machine, unprotected: null };
  return [
    paysSentence(chosen),
    ...exposureSentences('Its CPU', exposure),
    contrast && paysSentence(contrast)
  ]
    .filter(Boolean)
    .join(' ');
}
