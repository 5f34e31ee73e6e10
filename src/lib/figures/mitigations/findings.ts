/** What mitigations cost, worded so that it holds for any machines. */
import type { Machine } from '$lib/domain/cost/by-operation.ts';
import { isReallyMore } from '$lib/domain/cost/difference.ts';
import { exposureSentences } from '$lib/domain/machine/exposure-words.ts';
import { mitigationState } from '$lib/domain/machine/mitigations-state.ts';
import type { Run } from '$lib/domain/result/schema.ts';
import { formatTime, roughly } from '$lib/domain/text/units.ts';
import { capitalised, inSentence, listed } from '$lib/domain/text/words.ts';
import { cpuOf } from '../cpu-of.ts';
import type { OnOff } from './on-off.ts';

/** An estimate within a few percent of the measured time is no different from it. */
export function offTime({ onNs, offNs, basis }: OnOff): string {
  if (basis === 'measured') return formatTime(offNs);
  return isReallyMore(onNs / offNs) ? formatTime(roughly(offNs)) : 'same';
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

const WHEN_PAID = {
  call: 'once a call',
  return: 'at every return',
  branch: 'at every indirect branch'
};

/** Which kinds of mitigation a machine pays for. It is empty if the kernel does not say. */
export function kindsSentence({ run, machine, evidence }: Machine): string {
  const name = capitalised(cpuOf(run));
  if (machine.mitigations === 'unknown') return '';
  if (machine.mitigations === 'off') return `${name} has them switched off.`;
  const kinds = Object.entries(WHEN_PAID).flatMap(([kind, when]) => {
    const heavy = evidence.mitigations.filter(({ paid, isSlight }) => paid === kind && !isSlight);
    return heavy.length > 0
      ? `for ${listed(heavy.map(({ label }) => inSentence(label)))} ${when}`
      : [];
  });
  const pays = `${name} pays ${listed(kinds) || 'little for either kind'}.`;
  return [pays, ...exposureSentences('Its CPU', { ...machine, unprotected: null })].join(' ');
}
