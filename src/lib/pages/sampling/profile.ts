import {
  AFTER_SYSCALL,
  OTHER_USER_CODE,
  SAMPLED_STAGES,
  stageShare,
  type SampledShare,
  type SampledStage
} from '$lib/domain/cost/sampled.ts';
import { formatShare, roundKeepingSum } from '$lib/domain/text/units.ts';
import type { Tone } from '$lib/charts/types.ts';

export const STAGES: Record<SampledStage, { label: string; tone: Tone }> = {
  'way-in': { label: 'kernel entry', tone: 'crossing' },
  handler: { label: 'dispatch and handler', tone: 'kernel' },
  'way-out': { label: 'kernel exit', tone: 'crossing' },
  user: { label: 'your code and libc', tone: 'code' }
};

/** The stage that a profiler bills. A late sample goes to the code that runs next. */
function billedTo({ stage, late }: SampledShare): SampledStage {
  if (!late) return stage;
  return stage === 'way-in' ? 'handler' : 'user';
}

export const asReported = (shares: SampledShare[]): SampledShare[] =>
  shares.map((each) => ({ ...each, stage: billedTo(each) }));

export function placeName({ function: name, late }: SampledShare): string {
  if (name === AFTER_SYSCALL) return 'one instruction in libc';
  if (name === OTHER_USER_CODE) return 'other user code';
  return late ? `one instruction in ${name}` : name;
}

export function profileTitle(shares: SampledShare[]): string {
  const wayOut = shares.find(({ late, stage }) => late && stage === 'way-out');
  if (wayOut)
    return `A profiler bills ${formatShare(wayOut.share)} of this loop to ${placeName(wayOut)}`;
  const share = stageShare(shares, 'way-in') + stageShare(shares, 'way-out');
  return `A profiler that sees kernel entry and exit finds ${formatShare(share)} of this loop there`;
}

/** A dot is a hundredth of the samples. They lie two deep along the call, or in a pile. */
const [DOTS, DEEP] = [100, 2];
export const COLUMNS = DOTS / DEEP;
export const PILE_HEIGHT = 8;

interface Dot {
  column: number;
  row: number;
  tone: Tone;
}

/** Where each dot fell due and where it is reported, and the stretches that pile up, in columns. */
export function layOut(shares: SampledShare[]) {
  const runs = SAMPLED_STAGES.flatMap((stage) => {
    const own = shares.filter((each) => each.stage === stage);
    const late = own.find((each) => each.late);
    const onTime = { stage, late: undefined, share: stageShare(own, stage) - (late?.share ?? 0) };
    return late ? [onTime, { stage, late, share: late.share }] : [onTime];
  });
  const counts = roundKeepingSum(runs.map(({ share }) => Math.max(0, share) * DOTS));
  const dots: { due: Dot; reported: Dot }[] = [];
  const piles: { from: number; to: number; width: number; late: SampledShare }[] = [];
  runs.forEach(({ stage, late }, at) => {
    const [first, count = 0] = [dots.length, counts[at]];
    // A pile ends in the last column that its stretch has to itself.
    const to = Math.floor((first + count) / DEEP);
    const width = Math.ceil(count / PILE_HEIGHT);
    const piled = late && count > 2 * DEEP;
    if (piled) piles.push({ from: first / DEEP, to, width, late });
    for (let nth = 0; nth < count; nth++) {
      const column = Math.floor((first + nth) / DEEP);
      const due = { column, row: (first + nth) % DEEP, tone: STAGES[stage].tone };
      const tone = late ? STAGES[billedTo(late)].tone : due.tone;
      const back = count - 1 - nth;
      const inPile = { column: to - 1 - Math.floor(back / PILE_HEIGHT), row: back % PILE_HEIGHT };
      dots.push({ due, reported: { ...due, ...(piled && inPile), tone } });
    }
  });
  return { dots, piles };
}
