/** The story of one path: its phases in order, and what to say at each. */
import { rollups } from 'd3-array';
import type { Path } from '$lib/domain/trace/path.ts';
import { PHASES, type Phase } from '$lib/domain/trace/phases.ts';
import type { Stage } from '$lib/domain/trace/stages.ts';
import { stretches } from './picture.ts';

/** One unbroken visit to a phase. A call that blocks comes back to some. */
export interface Leg {
  stage: Stage;
  name: string;
  from: number;
  to: number;
  says: string;
  /** In the order in which they first run, each with its instructions. */
  functions: [string, number][];
}

const AFTER_SWITCH: Partial<Record<Phase, string>> = {
  schedule: 'The other process wakes where it once fell asleep, inside the scheduler.',
  handler: 'It too was in the middle of a read, which can now finish. Yours is still asleep.'
};

export const legsOf = ({ marks }: Path): Leg[] =>
  stretches(marks, ({ phase }) => phase).map(({ from, to, first: { phase } }) => {
    const { stage, name, does } = PHASES[phase];
    const hasSwitched = marks.slice(0, from).some((mark) => mark.phase === 'switch');
    const functions = rollups(
      marks.slice(from, to),
      ({ length }) => length,
      (mark) => mark.function
    );
    return { stage, name, from, to, functions, says: (hasSwitched && AFTER_SWITCH[phase]) || does };
  });

/** The stop after or before a place, going round at the ends. */
export const nextStop = (stops: number[], at: number, direction: 1 | -1): number =>
  (direction > 0
    ? (stops.find((stop) => stop > at) ?? stops[0])
    : (stops.findLast((stop) => stop < at) ?? stops.at(-1))) ?? at;
