import { formatRatio } from '$lib/domain/text/units.ts';

/** Guessed on a scale of doublings, from `min` to `max`, in steps of `step` doublings. */
export interface Question {
  text: string;
  answer: number;
  min: number;
  max: number;
  step: number;
  format: (value: number) => string;
}

export function verdict(guess: number, answer: number): string {
  const ratio = Math.max(guess / answer, answer / guess);
  if (ratio < 1.5) return 'Well guessed.';
  return `Your guess was ${formatRatio(ratio)} too ${guess > answer ? 'high' : 'low'}.`;
}
