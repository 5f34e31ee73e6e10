import { groups, least, median } from 'd3-array';
import { countsInCrowd, crowdOf, isOff, standingRuns } from './crowd.ts';
import type { Summary } from './summary.ts';
import { bySeniority, fullest, narrowed, runToShow, typicalOf } from './typical.ts';

type Wish = (run: Summary) => boolean;

const TRUSTED: Wish[] = [
  (run) => run.environment !== 'sandbox',
  countsInCrowd,
  (run) => !isOff(run),
  (run) => run.mode === 'full',
  (run) => run.mode !== 'selected'
];

/** The logarithm of the headline: the median of the CPUs that need no page-table isolation. */
function logHeadline(summaries: Summary[]): number | undefined {
  const crowd = narrowed(crowdOf(summaries), [(run) => !/\bk?pti\b/.test(run.running)]);
  const cpus = groups(crowd, (run) => run.microarchitecture ?? run.cpuName);
  // Of two, neither is the typical one.
  if (cpus.length < 3) return undefined;
  return median(cpus, ([, machines]) => Math.log(typicalOf(machines).ns));
}

/**
 * The pinned run, or a typical run of the pinned machine. Without a pin: of the trusted and fully
 * measured machines, the one nearest the headline.
 */
export function chooseDefault(summaries: Summary[]): Summary | undefined {
  const pinned = summaries.find((run) => run.pinned === 'run');
  if (pinned) return pinned;
  const pins = new Set(summaries.flatMap((run) => (run.pinned ? run.machine : [])));
  const trusted = narrowed(summaries, [(run) => pins.has(run.machine), ...TRUSTED]);
  // One run stands for each machine, and its other runs vouch for it.
  const candidates = groups(fullest(trusted), (run) => run.machine).map(([, own]) => {
    const standing = standingRuns(own);
    return { run: runToShow(standing), vouchers: standing.length };
  });
  const centre = logHeadline(summaries);
  const distance = ({ ns }: Summary) =>
    Number(Math.abs(Math.log(ns) - (centre ?? Math.log(ns))).toFixed(2));
  return least(
    narrowed(candidates, [({ run }) => run.mitigations === 'default']),
    (a, b) =>
      distance(a.run) - distance(b.run) ||
      Number(a.run.environment === 'container') - Number(b.run.environment === 'container') ||
      b.vouchers - a.vouchers ||
      bySeniority(a.run, b.run)
  )?.run;
}
