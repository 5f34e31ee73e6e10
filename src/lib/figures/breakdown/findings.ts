/** What the breakdown says, worded so that it holds for any machines. */
import { extent, greatest, least } from 'd3-array';
import { entryAndExitNs } from '$lib/domain/cost/by-stage.ts';
import { isMostlyNamed, shareOf, type Causes, type CausesById } from '$lib/domain/cost/causes.ts';
import { headlineOf } from '$lib/domain/result/headline.ts';
import type { Run } from '$lib/domain/result/schema.ts';
import { formatShare } from '$lib/domain/text/units.ts';
import { cpuIn } from '../machine-label.ts';

export type Explained = CausesById[string] & { run: Run; ns: number };

export const explained = (runs: Run[], causes: CausesById): Explained[] =>
  runs.map((run) => ({
    ...(causes[run.id] as CausesById[string]),
    run,
    ns: headlineOf(run.result).ns
  }));

const NEGLIGIBLE = 0.02;
const mitigated = (causes: Causes) => shareOf(causes, 'mitigation');

/** "89%", "at least 12%", "next to none"; null if they cannot be told from the rest of the call. */
export function mitigationShareText(causes: Causes): string | null {
  const share = mitigated(causes);
  const isHidden = causes.parts.some((part) => part.kind === 'kernel' && part.mitigations.length);
  if (share < NEGLIGIBLE) return isMostlyNamed(causes) && !isHidden ? 'next to none' : null;
  return `${isMostlyNamed(causes) ? '' : 'at least '}${formatShare(share)}`;
}

/** About `subject` if there is one, else about the two machines furthest apart. */
export function causesTitle(machines: Explained[], subject?: Run): string {
  const about = machines.filter(({ run }) => !subject || run.id === subject.id);
  const known = about.filter(mitigationShareText);
  const [most, fewest] = [greatest(known, mitigated), least(known, mitigated)];
  if (!most || !fewest)
    return `We cannot say how much of a call ${subject && about[0] ? `on ${cpuIn(about[0])} ` : ''}is mitigations`;
  const [high, low] = [most, fewest].map((each) =>
    mitigationShareText(each)?.replace(/^\d/, 'about $&')
  );
  const opening = `Mitigations are ${high} of a call on ${cpuIn(most)}`;
  if (low === high) return opening;
  return cpuIn(most) === cpuIn(fewest)
    ? `${opening}, and ${low} in another run`
    : `${opening}, and ${low} on ${cpuIn(fewest)}`;
}

export function timeTitle(runs: Run[]): string {
  const shares = runs.map(({ result }) => entryAndExitNs(result) / headlineOf(result).ns);
  const [low, high] = extent(shares.filter((share) => share < 1));
  if (!low || !high) return 'Kernel entry and exit were not timed apart from the rest of the call';
  const ends = new Set([low, high].map(formatShare));
  return `Kernel entry and exit, with their mitigations, take ${[...ends].join(' to ')} of a call`;
}
