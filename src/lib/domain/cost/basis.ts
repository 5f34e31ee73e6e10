/** How a number was obtained. Every number on the site has one of these. */
export const BASES = {
  measured: 'Timed directly by syscost',
  derived: 'A difference between measurements, or a fit to them',
  replayed: 'The same instructions timed in user mode: a lower bound',
  sampled: 'A profiler’s share of the samples',
  traced: 'An exact count on a reference kernel, never a time',
  estimated: 'Inferred from other figures, with a range',
  published: 'Cited from someone else’s work',
  illustrative: 'A textbook model, not a measurement'
} as const;

export type Basis = keyof typeof BASES;
