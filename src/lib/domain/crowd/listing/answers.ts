/** The gallery's two questions, answered in a sentence each for other pages to quote. */
import { extent } from 'd3-array';
import type { PublishedSource } from '../../result/published-schema.ts';
import { costRange, counted } from '../../text/units.ts';
import type { Summary } from '../summary.ts';
import { isArm, runEntry } from './entries.ts';
import { bestKnownUpgrade, kernelLines, linesOver, timersOf, upgradeEffect } from './kernels.ts';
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
    return { min, max, words: `${range} on ${counted(own.length, `${name} machine`)}${remark}` };
  };
  const [arm, x86] = [sideOf('Arm', isArm), sideOf('x86', (arch) => arch === 'x86_64')];
  if (!arm.max || !x86.max) return null;
  const verdict =
    arm.max < x86.min ? 'Here, yes' : arm.min > x86.max ? 'Not here' : 'Not as a rule';
  return {
    text: `${verdict}: a call takes ${arm.words}, and ${x86.words}.`,
    path: '/gallery/#ranking'
  };
}

/** From the upgrade with most evidence, and the best known one after it. Null if there is none. */
export function didKernelsSlowIt(summaries: Summary[], sources: PublishedSource[]): Answer | null {
  const runs = summaries.map((summary) => runEntry(summary));
  const lines = kernelLines([...runs, ...publishedEntries(sources)]);
  const first = bestKnownUpgrade(lines);
  if (!first) return null;
  const next = bestKnownUpgrade(lines, first[1]);
  const upgrades = next ? [first, next] : [first];
  const effects = upgrades.map(
    (each) => `${upgradeEffect(lines, each)} from Linux ${each.join(' to ')}`
  );
  const timers = timersOf(upgrades.flatMap((each) => linesOver(lines, each)));
  const source = timers.length > 1 ? counted(timers.length, 'source') : timers[0];
  return {
    text: `In figures from ${source}, a call ${effects.join(', then ')}.`,
    path: '/gallery/#kernels'
  };
}
