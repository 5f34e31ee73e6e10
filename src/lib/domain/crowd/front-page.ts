import { groups, least, median } from 'd3-array';
import { countsInCrowd, crowdOf, ENOUGH_MACHINES, isOff, spreadOf, standingRuns } from './crowd.ts';
import { NEWEST_METHOD } from '../result/methods.ts';
import type { Summary } from './summary.ts';
import { bySeniority, narrowed, runToShow } from './typical.ts';

type Wish = (run: Summary) => boolean;

const TRUSTED: Wish[] = [
  (run) => run.environment !== 'sandbox',
  countsInCrowd,
  (run) => !isOff(run),
  (run) => run.mode === 'full',
  (run) => run.mode !== 'selected'
];

const EXPLAINS_MOST: Wish[] = [
  (run) => run.pair !== null,
  (run) => run.method === NEWEST_METHOD,
  (run) => run.wipes !== null
];

/** One run a machine, with how many runs vouch for it. */
function candidatesAmong(runs: Summary[], wishes: Wish[]) {
  return groups(narrowed(runs, wishes), (run) => run.machine).map(([, own]) => {
    const standing = standingRuns(own);
    return { run: runToShow(standing), vouchers: standing.length };
  });
}

/**
 * The pinned run, or a typical run of the pinned machine. Without a pin: of the trusted runs in the
 * crowd's middle half, one that explains most, nearest the median.
 */
export function chooseDefault(summaries: Summary[]): Summary | undefined {
  const pinned = summaries.find((run) => run.pinned === 'run');
  if (pinned) return pinned;
  const pins = new Set(summaries.flatMap((run) => (run.pinned ? run.machine : [])));
  const candidates = candidatesAmong(summaries, [(run) => pins.has(run.machine), ...TRUSTED]);
  const crowd = crowdOf(summaries).map((machine) => machine.ns);
  const spread = spreadOf(crowd);
  // Of two, neither is the typical one.
  const middle = pins.size === 0 && crowd.length > 2 ? spread : null;
  const wishes: Wish[] = [
    (run) => !middle || (run.ns >= middle.p25 && run.ns <= middle.p75),
    ...(pins.size === 0 ? EXPLAINS_MOST : []),
    (run) => crowd.length >= ENOUGH_MACHINES && run.mitigations === 'default'
  ];
  const centre = median(crowd, Math.log) ?? 0;
  const distance = ({ ns }: Summary) => (middle ? Math.abs(Math.log(ns) - centre).toFixed(2) : 0);
  const left = narrowed(
    candidates,
    wishes.map((wish) => (candidate) => wish(candidate.run))
  );
  return least(
    left,
    (a, b) =>
      Number(distance(a.run)) - Number(distance(b.run)) ||
      Number(a.run.environment === 'container') - Number(b.run.environment === 'container') ||
      b.vouchers - a.vouchers ||
      bySeniority(a.run, b.run)
  )?.run;
}
