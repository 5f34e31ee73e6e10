/** The gate's rules: when a change fails, passes, or is too vague for either. */
import { headlineIn, type Change } from '../../cost/change.ts';
import { NO_REAL_DIFFERENCE } from '../../cost/difference.ts';
import type { WorkloadChange } from './workload.ts';

/** The worst first. */
export const OUTCOMES = ['slower', 'cannot tell', 'not slower'] as const;

/** The outcome, and if the runs cannot tell, why not and what would. */
export type Verdict = [outcome: (typeof OUTCOMES)[number], reason: string | null];

const TOO_VAGUE: Verdict = [
  'cannot tell',
  'These runs are too few or too scattered. Add more to each side.'
];

/** A run of an unchanged machine is this many standard errors out about once in 4,000 times. */
const RARE_ERRORS = 3.5;

/** `allowed` is the greatest ratio that passes. */
export const failing = (changes: Change[], allowed: number): Change[] =>
  changes.filter(({ verdict, ratio }) => verdict === 'slower' && ratio > allowed);

export function judgeOperations(changes: Change[], allowed: number): Verdict {
  if (failing(changes, allowed).length > 0) return ['slower', null];
  // An interval that includes "no change" is no pass if it could as well hide a real one.
  const { ratio, high, error, usualError } = headlineIn(changes) as Change;
  const isVague =
    ratio - allowed > NO_REAL_DIFFERENCE || (error > 2 * usualError && high > allowed);
  const isSuspect = (each: Change) =>
    Math.log(each.ratio / allowed) > RARE_ERRORS * each.usualError;
  return isVague || changes.some(isSuspect) ? TOO_VAGUE : ['not slower', null];
}

export function judgeWorkload(change: WorkloadChange, allowed: number): Verdict {
  const excess = (changeNs: number) => changeNs - (allowed - 1) * change.ofNs;
  const [fails, mayFail] = change.guesses.map((it) => it.isSlower && excess(it.changeNs) > 0);
  if (fails) return ['slower', null];
  if (change.coverage < 0.5)
    return ['cannot tell', 'Most of its calls are like no operation that both sides measured.'];
  if (mayFail)
    return [
      'cannot tell',
      'That depends on where its reads and writes go, or on whether its futex calls sleep.'
    ];
  return excess(change.changeNs) > RARE_ERRORS * change.usualErrorNs
    ? TOO_VAGUE
    : ['not slower', null];
}
