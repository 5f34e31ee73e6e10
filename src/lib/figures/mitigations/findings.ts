/** What the mitigation figures say, worded so that it holds for any machine. */
import { isReallyDifferent } from '$lib/domain/cost/difference.ts';
import { inSentence, listed } from '$lib/domain/text/lists.ts';
import { mitigationState } from '$lib/domain/machine/mitigations-state.ts';
import { activeMitigations, syscallMitigations } from '$lib/domain/machine/mitigations.ts';
import type { PublishedPair } from '$lib/domain/cost/published.ts';
import { formatRatio, formatShare, formatTime } from '$lib/domain/text/units.ts';
import { headlineOf } from '$lib/domain/result/headline.ts';
import type { MachineFacts } from '$lib/domain/result/machine-schema.ts';
import type { Result } from '$lib/domain/result/schema.ts';

const UNREPORTED = 'This machine’s kernel does not say which mitigations it runs';

/** What the mitigations add to the headline call; zero when that is inside the noise. */
export function pairPrice(on: Result, off: Result): { ns: number; ratio: number } {
  const [slow, fast] = [headlineOf(on), headlineOf(off)];
  const [added, ratio] = [slow.ns - fast.ns, slow.ns / fast.ns];
  const isReal = isReallyDifferent(ratio) && Math.abs(added) > slow.error_ns + fast.error_ns;
  return { ns: isReal ? added : 0, ratio };
}

export function pairTitle(on: Result, off: Result): string {
  const { ns, ratio } = pairPrice(on, off);
  const which = mitigationState(off.machine) === 'off' ? 'Mitigations' : 'The mitigations switched';
  if (ns === 0) return `${which} make no measurable difference to this machine’s syscall`;
  if (ns < 0) return 'This machine’s syscall was slower with mitigations off, not faster';
  if (ratio < 1.5)
    return `${which} add ${formatShare(ratio - 1)} to this machine’s syscall: ${formatTime(ns)}`;
  return `${which} make this machine’s syscall cost ${formatRatio(ratio)} as much`;
}

const COUNTS = ['No', 'One', 'Two', 'Three', 'Four', 'Five', 'Six'];

export function unpairedTitle(result: Result): string {
  const state = mitigationState(result.machine);
  const count = syscallMitigations(result.machine).length;
  if (count === 0 && state === 'unknown') return UNREPORTED;
  if (state === 'off') return 'This run had mitigations off: it is half of a pair';
  if (count === 0) return 'This machine’s kernel reports no mitigation with a step in a syscall';
  const subject = `${COUNTS[count] ?? count} ${count === 1 ? 'mitigation acts' : 'mitigations act'}`;
  return `${subject} on this machine’s syscalls`;
}

/** For a site with no measured run. */
export function publishedTitle(pairs: PublishedPair[]): string {
  const ratios = pairs.filter(({ disputed }) => !disputed).map(({ ratio }) => ratio);
  if (ratios.length === 0) return 'No machine has been measured with mitigations on and off yet';
  const ends = new Set([Math.min(...ratios), Math.max(...ratios)].map(formatRatio));
  return `In published pairs, mitigations make a syscall cost ${[...ends].join(' to ')} as much`;
}

export function pathTitle(facts: MachineFacts): string {
  const active = activeMitigations(facts);
  if (active.length > 0)
    return `This machine runs ${listed(active.map(({ name }) => inSentence(name)))}`;
  const state = mitigationState(facts);
  if (state === 'unknown') return UNREPORTED;
  return state === 'off'
    ? 'This machine was booted with these defences off'
    : 'This machine’s kernel reports none of these defences';
}
