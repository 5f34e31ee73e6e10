import type { CausesById } from '$lib/domain/cost/causes.ts';
import type { Overview } from '$lib/domain/crowd/overview.ts';
import type { Run } from '$lib/domain/result/schema.ts';

/** The runs that a page draws from. Choosing another machine makes a new one. */
export interface View {
  run: Run;
  /** Whether the run is the reader's, or was sent to them in a link. */
  isOwn: boolean;
  /** The gallery's CPUs and the chosen run, fastest first, for figures that compare machines. */
  rows: Run[];
  /** The chosen run and its other half, with mitigations on and off. */
  pair: { on: Run; off: Run } | null;
  /** What each of `rows` spends its call on, by id. */
  causes: CausesById;
  overview: Overview;
}
