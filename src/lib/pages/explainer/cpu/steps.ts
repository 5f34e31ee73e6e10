/** What each step of the drawn CPU shows and says. */
import type { Tone } from '$lib/charts/types.ts';
import type { CpuStepId } from '$lib/figures/cpu-steps.ts';
import { historyClearing, ibrs, pti, safeRet, verw } from './attacks.ts';
import { call, game } from './programs.ts';
import type { Frame, Unit } from './simulate.ts';

type Track = { name: string; verb: string };

interface Step {
  tab: string;
  title: string;
  text: string;
  /** Said before the reader has played, in place of the poster's own sentence. */
  prompt?: string;
  /** The two things that the reader can run. */
  tracks: [Track, Track];
  /** The frames of the last of the reader's moves. A move is true for the second track. */
  run: (moves: boolean[]) => Frame[];
  /** The tick of the second track that is shown before the reader has played. */
  poster: (frames: Frame[]) => number;
  /** The units that this step adds to the picture. */
  adds?: Unit[];
  /** What the predictor chooses between, from this step on. */
  targets?: string[];
}

const firstRetiring = (tone: Tone) => (frames: Frame[]) =>
  frames.findIndex(({ mark }) => mark.tone === tone);

const offThenOn = (
  name: string,
  run: (isOn: boolean) => Frame[]
): Pick<Step, 'tracks' | 'run' | 'poster'> => ({
  tracks: [
    { name: `${name} off: quick, but it leaks`, verb: 'Attack' },
    { name: `${name} on: no leak, but slow`, verb: 'Attack' }
  ],
  run: (moves: boolean[]) => run(moves.at(-1) ?? false),
  poster: firstRetiring('mitigation')
});

export const STEPS: Record<CpuStepId, Step> = {
  switch: {
    tab: 'Pipeline',
    title: 'A system call drains the CPU’s pipeline, twice',
    text: 'A CPU works like an assembly line. Each instruction moves down one stage a tick, so while the line is full, one finishes on every tick. An empty stage is time lost. Run each call, or drag along its ticks.',
    tracks: [
      { name: 'A function call', verb: 'Run' },
      { name: 'A system call', verb: 'Run' }
    ],
    run: (moves) => call(moves.at(-1) ?? false),
    poster: firstRetiring('crossing')
  },
  guess: {
    tab: 'Spectre',
    title: 'The CPU guesses ahead, and a discarded guess leaves a mark',
    text: 'You pass the kernel an index. It reads that item if the index is in range, and refuses if not. To keep the pipeline full, the CPU guesses that the check will go as usual. Can you steal the kernel’s PIN?',
    prompt: 'Train the predictor until it expects “read”. Then fool it.',
    tracks: [
      { name: 'An index in range', verb: 'Train' },
      { name: 'An index that points at the PIN', verb: 'Fool it' }
    ],
    run: game,
    poster: () => 0,
    adds: ['predictor', 'cache'],
    targets: ['refuse', 'read']
  },
  pti: {
    tab: 'PTI',
    title: 'Page-table isolation swaps the map of memory, twice a call',
    text: 'The page table is a map of memory. It lists the kernel’s pages too, marked as forbidden. In Meltdown, the CPU uses a forbidden value before it refuses the read. PTI takes those pages off your map.',
    ...offThenOn('PTI', pti),
    adds: ['page table']
  },
  verw: {
    tab: 'VERW',
    title: 'VERW scrubs the CPU’s buffers before each call ends',
    text: 'Data passes through small buffers on its way to and from the cache, and stays there until it is overwritten. In MDS, a program samples these leftovers. So the kernel clears them before it leaves.',
    ...offThenOn('VERW', verw),
    poster: (frames) => frames.findIndex(({ scrubbed }) => scrubbed === 2),
    adds: ['buffers']
  },
  ibrs: {
    tab: 'IBRS',
    title: 'IBRS makes the kernel distrust what you taught the predictor',
    text: 'You share the predictor with the kernel. In Spectre v2, you teach it that a jump leads to bait: kernel code that happens to read a secret. IBRS shuts your training out, but older CPUs must be told so in every call.',
    ...offThenOn('IBRS', ibrs),
    targets: ['handler', 'bait']
  },
  'bhi-loop': {
    tab: 'BHI',
    title: 'Branch-history clearing makes the predictor forget you',
    text: 'The predictor chooses its guess by the last few branches, and at kernel entry those are yours. In branch history injection (BHI), you arrange them to steer the kernel. So the kernel first overwrites them.',
    ...offThenOn('Clearing', historyClearing)
  },
  'safe-ret': {
    tab: 'Safe RET',
    title: 'Safe RET sends every return the wrong way, on purpose',
    text: 'The CPU also guesses where a function will return to. In Inception, you plant that guess. Safe RET replaces it with one that is harmless and always wrong. Retpolines do the same for jumps through a pointer.',
    ...offThenOn('Safe RET', safeRet),
    targets: ['caller', 'trap', 'bait']
  }
};
