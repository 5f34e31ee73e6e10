/** The gallery's two questions, answered in a sentence each for other pages to quote. */
import { extent, median } from 'd3-array';
import { comparedWith, isReallyMore } from '../../cost/difference.ts';
import type { PublishedSource } from '../../result/published-schema.ts';
import { costRange, counted } from '../../text/units.ts';
import type { Summary } from '../summary.ts';
import { isArm, runEntry } from './entries.ts';
import {
  bestKnownUpgrade,
  kernelLines,
  linesOver,
  machinesOf,
  ratiosOver,
  timersOf
} from './kernels.ts';
import { publishedEntries } from './published-entries.ts';
import { rankCpus } from './ranking.ts';
import { recentCited, withoutRuns } from './recent.ts';

/** `path` leads to the figure that shows it. Pass it through `link()`. */
export interface Answer {
  text: string;
  path: `/${string}`;
}

/** From the rows that the ranking shows by default. Null if it lacks either architecture. */
export function isArmCheaper(summaries: Summary[], sources: PublishedSource[]): Answer | null {
  const runs = summaries.map((summary) => runEntry(summary));
  const measured = rankCpus(runs, 'ns').map(({ entry }) => entry);
  const cpus = [...measured, ...withoutRuns(recentCited(sources), measured)];
  const sideOf = (name: string, isOfIt: (arch: string) => boolean) => {
    const own = cpus.filter(({ arch }) => isOfIt(arch));
    const [min = 0, max = 0] = extent(own, ({ ns }) => ns);
    const cited = own.filter(({ citation }) => citation).length;
    const remark = cited ? ` (${cited === own.length ? 'all' : cited} cited)` : '';
    const range = costRange({ min, max }, 'ns');
    return { min, max, words: `${range} on ${counted(own.length, `${name} CPU`)}${remark}` };
  };
  const [arm, x86] = [sideOf('recent Arm', isArm), sideOf('x86', (arch) => arch === 'x86_64')];
  if (!arm.max || !x86.max) return null;
  const verdict =
    arm.max < x86.min ? 'Here, yes' : arm.min > x86.max ? 'Not here' : 'Not as a rule';
  return {
    text: `${verdict}: a call takes ${arm.words}, and ${x86.words}.`,
    path: '/gallery/#ranking'
  };
}

/** From the upgrade with most evidence. Null if no machine was timed on two kernels. */
export function didKernelsSlowIt(summaries: Summary[], sources: PublishedSource[]): Answer | null {
  const runs = summaries.map((summary) => runEntry(summary));
  const all = kernelLines([...runs, ...publishedEntries(sources)]);
  const upgrade = bestKnownUpgrade(all);
  if (!upgrade) return null;
  const [from, to] = upgrade;
  const lines = linesOver(all, upgrade);
  const ratio = median(ratiosOver(lines, upgrade)) ?? 1;
  const verdict = isReallyMore(ratio) ? 'Perhaps' : 'Not on the whole';
  const doubt = isReallyMore(ratio) ? ', but compilers and settings change too' : '';
  const timers = timersOf(lines);
  const source = timers.length > 1 ? counted(timers.length, 'source') : timers[0];
  return {
    text: `${verdict}: a call on Linux ${to} typically costs ${comparedWith(ratio)} on ${from}, across ${machinesOf(lines)} timed by ${source}${doubt}.`,
    path: '/gallery/#kernels'
  };
}
