/** "Did the upgrade make it slower?", for one machine or several. `results compare --json` prints it. */
import { geometricMean, headlineIn, probeChanges, type Change } from '../../cost/change.ts';
import { NO_REAL_DIFFERENCE } from '../../cost/difference.ts';
import { differences } from '../comparison.ts';
import { headlineOf } from '../../result/headline.ts';
import type { Result } from '../../result/schema.ts';
import { isWhole, matchRuns, nameOf, type Match } from './matching.ts';

/** The worst first. */
const OUTCOMES = ['slower', 'cannot tell', 'not slower'] as const;
type Outcome = (typeof OUTCOMES)[number];

export interface MachineComparison {
  name: string;
  verdict: Outcome;
  /** Why these runs cannot tell, and what would. */
  reason: string | null;
  runs: { before: number; after: number; disturbed: number };
  headline: Change | null;
  probes: Change[];
  clockGhz: { before: number; after: number } | null;
  differences: { fact: string; before: string; after: string }[];
}

export interface Comparison {
  verdict: Outcome;
  failAbovePercent: number;
  matchedBy: string | null;
  machines: MachineComparison[];
  unmatched: { name: string; side: keyof Match }[];
}

function judge(headline: Change | null, allowed: number): [Outcome, string | null] {
  if (!headline)
    return [
      'cannot tell',
      'The sides use methods that cannot be compared. Use one syscost for both.'
    ];
  const { ratio, high, error, verdict } = headline;
  if (verdict === 'slower' && ratio > allowed) return ['slower', null];
  // An interval that includes "no change" is no pass if it could as well hide a real one.
  const doubtful = Math.max(error, ratio - allowed) > NO_REAL_DIFFERENCE / 2;
  return high > allowed && doubtful
    ? ['cannot tell', 'These runs are too few or too scattered. Add more to each side.']
    : ['not slower', null];
}

function factsThatDiffer({ before, after }: Match): MachineComparison['differences'] {
  const { different, reports } = differences([...before, ...after]);
  const said = (values: (string | null)[]) =>
    [...new Set(values.map((value) => value ?? 'unknown'))].join(' or ');
  return [...different, ...reports]
    .filter(({ label }) => label !== 'Core clock')
    .map(({ label, values }) => ({
      fact: label,
      before: said(values.slice(0, before.length)),
      after: said(values.slice(before.length))
    }));
}

const clockOf = (results: Result[]) =>
  geometricMean(results.map(headlineOf).map(({ cycles, ns }) => (cycles ?? 0) / ns));

function compareMachine(match: Match, allowed: number, comparisons: number): MachineComparison {
  const usable = (results: Result[]) => results.filter(({ quality }) => !quality.disturbed);
  const [before, after] = [usable(match.before), usable(match.after)];
  const probes = probeChanges(before, after, { comparisons });
  const headline = headlineIn(probes) ?? null;
  const [verdict, reason]: ReturnType<typeof judge> = isWhole({ before, after })
    ? judge(headline, allowed)
    : [
        'cannot tell',
        `Every run ${before.length ? 'after' : 'before'} was disturbed. Measure again with --until-quiet 60.`
      ];
  const disturbed = match.before.length + match.after.length - before.length - after.length;
  return {
    name: nameOf(match),
    verdict,
    reason,
    runs: { before: before.length, after: after.length, disturbed },
    headline,
    probes,
    clockGhz:
      headline?.unit === 'cycles' ? { before: clockOf(before), after: clockOf(after) } : null,
    differences: factsThatDiffer(match)
  };
}

export function compareRuns(runs: Match, failAbovePercent = 0): Comparison {
  const { by, groups } = matchRuns(runs);
  const matches = groups.filter(isWhole);
  const machines = matches
    .map((match) => compareMachine(match, 1 + failAbovePercent / 100, matches.length))
    .sort((a, b) => a.name.localeCompare(b.name, 'en', { numeric: true }));
  return {
    verdict:
      OUTCOMES.find((worst) => machines.some(({ verdict }) => verdict === worst)) ?? 'cannot tell',
    failAbovePercent,
    matchedBy: by,
    machines,
    unmatched: groups
      .filter((group) => !isWhole(group))
      .map((group) => ({ name: nameOf(group), side: group.before.length ? 'before' : 'after' }))
  };
}
