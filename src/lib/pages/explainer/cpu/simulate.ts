/** A toy CPU, whose instructions move down a pipeline by one stage a tick. Ticks are not cycles. */
import type { Tone } from '$lib/charts/types.ts';

export const STAGES = ['fetch', 'decode', 'execute', 'wait', 'retire'] as const;
const LAST = STAGES.length - 1;
/** How many instructions wait in view above the pipeline. */
export const QUEUE = 2;

export type Unit = 'predictor' | 'cache' | 'page table' | 'buffers';

/** All of the CPU but its pipeline. */
export interface State {
  mode: 'user' | 'kernel';
  /** The unit that the story is about at this moment. */
  busy: Unit | null;
  /** The predictor's guess, from its first target at 0 to its last at 1. */
  lean: number;
  isRestricted: boolean;
  /** Whose the last few branches were, oldest first. */
  history: Tone[];
  map: 'shared' | 'user' | 'kernel';
  scrubbed: number;
  secretAt: 'memory' | 'buffers' | 'pipeline' | 'cache';
  isTimed: boolean;
  /** How many digits of the secret the program knows. */
  stolen: number;
}

/** What an instruction changes as it reaches a stage, and what the reader is told then. */
export type Cue = Partial<State> & { say?: string };

export interface Instruction extends Partial<Record<(typeof STAGES)[number], Cue>> {
  label: string;
  tone: Tone;
  /** Nothing follows it into the pipeline until it has retired. */
  drains?: boolean;
  /** It stops the pipeline for one more tick for each of these. */
  holds?: Cue[];
  /** What follows it is a guess. A wrong one runs `path`, which is discarded when this retires. */
  guess?: 'right' | { path: Instruction[]; discard: Cue };
}

/** What moves down the pipeline: an instruction, or a gap where one could have been. */
interface Slot {
  instruction?: Instruction;
  /** The colour of whatever is to blame, if nothing comes of this slot. */
  lostTo?: Tone;
  /** The index of the slot that guessed this one. */
  guessedBy?: number;
}

interface Token extends Slot {
  id: number;
  /** An index into STAGES, or below zero in the queue. */
  place: number;
  isGuess: boolean;
  isDiscarded: boolean;
}

export interface Frame extends State {
  tokens: Token[];
  say: string;
  /** The colour of the instruction that keeps the pipeline shut, if one does. */
  gate?: Tone;
  /** What this tick came to. */
  mark: { tone: Tone; isLost: boolean };
}

export const AT_REST: State = {
  mode: 'user',
  busy: null,
  lean: 0,
  isRestricted: false,
  history: [],
  map: 'shared',
  scrubbed: 0,
  secretAt: 'memory',
  isTimed: false,
  stolen: 0
};

const ORDINARY = ['add', 'load', 'compare', 'store'];
export const ordinary = (count: number, tone: Tone = 'code'): Instruction[] =>
  Array.from({ length: count }, (_, at) => ({ label: ORDINARY[at % ORDINARY.length] ?? '', tone }));

/** The slots in the order in which they enter the pipeline. */
function slotsOf(program: Instruction[]): Slot[] {
  const slots: Slot[] = [];
  for (const instruction of program) {
    const { drains, guess, tone } = instruction;
    const index = slots.push({ instruction }) - 1;
    if (drains) slots.push(...Array<Slot>(LAST).fill({ lostTo: tone }));
    if (typeof guess !== 'object') continue;
    const lostTo = tone === 'mitigation' ? tone : 'neutral';
    const path = [...guess.path, ...ordinary(LAST, guess.path[0]?.tone)].slice(0, LAST);
    slots.push(...path.map((each): Slot => ({ instruction: each, lostTo, guessedBy: index })));
  }
  return slots;
}

/** The slots in view when slot `retiring` is in the last stage, with one more at each end. */
function tokensOf(slots: Slot[], retiring: number, isSettled: boolean): Token[] {
  const guessing = slots.findIndex(
    ({ instruction }, id) => instruction?.guess && id >= retiring + Number(isSettled)
  );
  let queued = 0;
  return slots.flatMap((slot, id) => {
    const stage = LAST + retiring - id;
    const place = stage < 0 && slot.instruction ? -++queued : stage;
    if (place > STAGES.length || place < -QUEUE - 1) return [];
    const isDiscarded = (slot.guessedBy ?? Infinity) < retiring + Number(isSettled);
    return { ...slot, id, place, isDiscarded, isGuess: guessing >= 0 && id > guessing };
  });
}

/** One frame a tick, from a pipeline full of ordinary work until the program has retired. */
export function simulate(program: Instruction[], start: Cue = {}): Frame[] {
  const told = [...ordinary(STAGES.length), ...program];
  const slots = slotsOf([...told, ...ordinary(STAGES.length + QUEUE)]);
  const frames: Frame[] = [];
  let state = { ...AT_REST, say: 'Your code is running.', ...start };

  function tick(retiring: number, cues: (Cue | undefined)[], isHeld: boolean): void {
    state = Object.assign({}, state, ...cues);
    const tokens = tokensOf(slots, retiring, isHeld);
    const shut = tokens.find(
      ({ instruction, place }) => instruction?.drains && place >= 0 && place <= LAST
    );
    const { instruction, lostTo } = slots[retiring] as Slot;
    const blame = isHeld ? slots[retiring + 1]?.lostTo : lostTo;
    const mark = { tone: blame ?? (instruction as Instruction).tone, isLost: isHeld || !!lostTo };
    frames.push({ ...state, tokens, gate: shut?.instruction?.tone, mark });
  }

  for (const [retiring, { instruction }] of slotsOf(told).entries()) {
    const cues = tokensOf(slots, retiring, false).map(({ instruction, place, isDiscarded }) => {
      const stage = STAGES[place];
      return stage && !isDiscarded ? instruction?.[stage] : undefined;
    });
    tick(retiring, cues, false);
    const { guess, holds = [] } = instruction ?? {};
    for (const cue of typeof guess === 'object' ? [guess.discard] : holds)
      tick(retiring, [cue], true);
  }
  return frames;
}
