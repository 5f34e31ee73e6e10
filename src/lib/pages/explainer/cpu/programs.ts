/** The programs of the first two steps: a call of each kind, and the game of fooling the predictor. */
import {
  DISCARD,
  found,
  kernel,
  leak,
  PIN,
  syscall,
  sysret,
  timeCache,
  yours
} from './instructions.ts';
import { AT_REST, simulate, type Frame, type Instruction, type State } from './simulate.ts';

const functionCall = [
  yours('call', { fetch: { say: 'The CPU follows the call without a pause.' } }),
  yours('work'),
  yours('work'),
  yours('ret', { retire: { say: 'An instruction finished on every tick. Nothing had to wait.' } })
];

const systemCall = [
  syscall(
    { say: 'The pipeline has drained. Only now can kernel code start.' },
    { say: 'Nothing behind syscall may run until all before it has finished.' }
  ),
  kernel('swap stack'),
  kernel('save regs', {
    execute: {
      say: 'The kernel trusts nothing of yours. It changes stacks and saves your registers.'
    }
  }),
  kernel('find handler'),
  kernel('work'),
  kernel('work'),
  kernel('any signals?'),
  kernel('restore regs'),
  sysret({ say: 'Going back drains the pipeline a second time.' }),
  yours('carry on', {
    retire: { say: 'The same work, with two drains and the kernel’s chores around it.' }
  })
];

export const call = (isSystem: boolean): Frame[] => simulate(isSystem ? systemCall : functionCall);

/** The predictor is a counter from 0 to 3, which each outcome moves by one. */
const MOST_TRUST = 3;
/** It starts one lesson short of expecting “read”. */
export const FIRST_LEAN = 1 / MOST_TRUST;

/** The kernel checks an index, and reads that item of a table only if the index is in range. */
function lookUp(isBad: boolean, { lean, stolen }: State): Frame[] {
  const trust = Math.round(lean * MOST_TRUST);
  const guessesRead = trust > MOST_TRUST / 2;
  const learnt = Math.max(0, Math.min(MOST_TRUST, trust + (isBad ? -1 : 1)));
  const lesson = { lean: learnt / MOST_TRUST, busy: 'predictor' } as const;
  const digit = PIN[stolen % PIN.length] as number;

  const check = (more: Partial<Instruction>) =>
    kernel('in range?', {
      fetch: {
        busy: 'predictor',
        say: `The check takes a while, so the predictor guesses “${guessesRead ? 'read' : 'refuse'}”.`
      },
      ...more
    });
  const [read, refuse] = [kernel('read item'), kernel('refuse')];
  const advice =
    learnt > MOST_TRUST / 2 ? 'It now expects “read”. Try to fool it.' : 'Train it once more.';

  function body(): Instruction[] {
    if (isBad && guessesRead)
      return [check({ guess: { path: leak(digit), discard: { ...lesson, ...DISCARD } } }), refuse];
    if (isBad) return [check({ guess: 'right', retire: lesson }), refuse];
    if (guessesRead)
      return [
        check({
          guess: 'right',
          retire: { ...lesson, say: `It guessed right, so no time is lost. ${advice}` }
        }),
        read
      ];
    const discard = { ...lesson, say: `It guessed wrong, and learns from that. ${advice}` };
    return [check({ guess: { path: [refuse], discard } }), read];
  }
  const praise =
    stolen + 1 < PIN.length
      ? 'Train it again for the next one.'
      : 'You have the PIN, yet the kernel refused you every time.';
  const ending = guessesRead
    ? timeCache(stolen + 1, `${found(digit)} ${praise}`)
    : timeCache(stolen, 'It guessed right, and nothing leaked. Train it first.');
  const say = `You call the kernel with an index ${isBad ? 'far out of' : 'in'} range.`;
  return simulate([syscall(), ...body(), sysret(), ...(isBad ? [ending] : [])], {
    lean,
    stolen,
    say
  });
}

/** The last of these moves, on the predictor that the others left. True is an index out of range. */
export const game = (moves: boolean[]): Frame[] =>
  moves.reduce<Frame[]>(
    (before, isBad) => lookUp(isBad, before.at(-1) ?? { ...AT_REST, lean: FIRST_LEAN }),
    []
  );
