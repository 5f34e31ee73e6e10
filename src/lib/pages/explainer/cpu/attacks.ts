/** For each mitigation, one cartoon of the attack that it stops, with the mitigation off or on. */
import { range } from 'd3-array';
import type { Tone } from '$lib/charts/types.ts';
import {
  attack,
  ATTACK,
  DISCARD,
  found,
  kernel,
  leak,
  mitigation,
  PIN,
  syscall,
  sysret,
  timeCache
} from './instructions.ts';
import { ordinary, simulate, type Cue, type Frame, type Instruction } from './simulate.ts';

export const BUFFERS = 4;
export const HISTORY = 5;

const [DIGIT] = PIN;
const [readSecret, useSecret] = leak(DIGIT);
const work = ordinary(2, 'kernel');
const verdict = (isOn: boolean, cost: string) =>
  isOn
    ? timeCache(0, `No line is quick, so nothing leaked. ${cost}`)
    : timeCache(1, `Your program times the cache. ${found(DIGIT)}`);

/** A read that the CPU refuses only as it retires, when the next instruction has used its result. */
function forbiddenRead(label: string, isEmpty: boolean, execute: Cue): Instruction {
  const say = isEmpty
    ? 'The read is refused, and has left no mark.'
    : 'The read is refused, too late. The line stays in the cache.';
  return attack(label, {
    execute: isEmpty ? execute : { ...execute, secretAt: 'pipeline' },
    guess: { path: [isEmpty ? attack(useSecret.label) : useSecret], discard: { say } }
  });
}

export function pti(isOn: boolean): Frame[] {
  const swap = (map: 'user' | 'kernel', say: string) =>
    isOn
      ? [mitigation('swap map', { drains: true, retire: { map, busy: 'page table', say } })]
      : [];
  const say = isOn
    ? 'Your code reads a kernel address, but its map has no such page.'
    : 'Your code reads a kernel address. It is forbidden, but it is on the map.';
  return simulate(
    [
      syscall(
        isOn
          ? {}
          : { busy: 'page table', say: 'The kernel is on the map already, so it starts at once.' }
      ),
      ...swap('kernel', 'The kernel needs its own map. Swapping drains the pipeline.'),
      ...work,
      ...swap('user', 'It drains again, to take the kernel’s pages off the map.'),
      sysret(),
      forbiddenRead('read kernel', isOn, { busy: 'page table', say }),
      verdict(isOn, 'The price is two swaps in every call.')
    ],
    { map: isOn ? 'user' : 'shared' }
  );
}

export function verw(isOn: boolean): Frame[] {
  const scrub = mitigation('verw', {
    retire: { busy: 'buffers', say: 'Everything waits while VERW overwrites each buffer.' },
    holds: range(1, 2 * BUFFERS + 1).map((tick) => ({
      scrubbed: Math.floor(tick / 2),
      ...(tick === 2 * BUFFERS && { secretAt: 'memory' })
    }))
  });
  return simulate([
    syscall(),
    kernel('check PIN', {
      execute: {
        secretAt: 'buffers',
        busy: 'buffers',
        say: 'The kernel uses its secret, and a copy stays in a buffer.'
      }
    }),
    ...work,
    ...(isOn ? [scrub] : []),
    sysret(),
    forbiddenRead('faulty read', isOn, {
      busy: 'buffers',
      say: `A faulty read is briefly handed what a buffer holds: ${isOn ? 'nothing' : 'the secret'}.`
    }),
    verdict(isOn, 'The price is a scrub in every call.')
  ]);
}

const training = (label: string, say: string): Instruction[] =>
  [1, 2, 3].map((round) =>
    attack(label, { execute: { lean: round / 3, busy: 'predictor', ...(round === 2 && { say }) } })
  );

/** A kernel branch whose target is guessed, and is the bait unless `safe` says why not. */
function steered(label: string, safe?: string): Instruction {
  const say = safe ?? `The kernel’s ${label} is guessed to go to the bait.`;
  const guess = safe
    ? 'right'
    : { path: [readSecret, useSecret], discard: { ...DISCARD, lean: 0 } };
  return kernel(label, { fetch: { busy: 'predictor', say }, guess });
}

export function ibrs(isOn: boolean): Frame[] {
  const write = (label: string, retire: Cue) =>
    isOn
      ? [
          mitigation(label, {
            drains: true,
            retire: { busy: 'predictor', ...retire },
            holds: [{}, {}, {}]
          })
        ]
      : [];
  return simulate([
    ...training('jump', 'Your own jumps teach the predictor to go to the bait.'),
    syscall(),
    ...write('restrict', {
      isRestricted: true,
      lean: 0,
      say: 'The CPU stops, and is told to distrust what you taught it.'
    }),
    steered('jump', isOn ? 'Your training has no say in where this jump goes.' : undefined),
    ...work,
    ...write('release', {
      isRestricted: false,
      say: 'It stops again, to lift the restriction for your code.'
    }),
    sysret(),
    verdict(isOn, 'The price is two stops in every call.')
  ]);
}

export function historyClearing(isOn: boolean): Frame[] {
  const branches = [
    ...Array<Tone>(HISTORY).fill(ATTACK),
    ...Array<Tone>(2 * HISTORY).fill('mitigation')
  ];
  const says: Record<number, string> = {
    [HISTORY - 1]: 'Your branches leave a history that picks out the bait.',
    [HISTORY + 1]: 'The kernel runs branches that do nothing, until yours are pushed out.'
  };
  const loop = branches.map((tone, at): Instruction => {
    const history = branches.slice(0, at + 1).slice(-HISTORY);
    const lean = history.filter((each) => each === ATTACK).length / HISTORY;
    return {
      label: 'branch',
      tone,
      execute: { history, lean, busy: 'predictor', ...(says[at] && { say: says[at] }) }
    };
  });
  return simulate([
    ...loop.slice(0, HISTORY),
    syscall(),
    ...(isOn ? [...loop.slice(HISTORY), mitigation('fence', { drains: true })] : []),
    steered(
      'jump',
      isOn ? 'The history is the kernel’s own, so you cannot steer this jump.' : undefined
    ),
    ...work,
    sysret(),
    verdict(isOn, 'The price is that loop in every call.')
  ]);
}

export function safeRet(isOn: boolean): Frame[] {
  const trap = Array<Instruction>(4).fill(mitigation('trap'));
  const safe = (fetch: Cue, discard: Cue = {}) =>
    mitigation('safe ret', { fetch, guess: { path: trap, discard } });
  const returns = isOn
    ? [
        safe(
          {
            lean: 0.5,
            busy: 'predictor',
            say: 'The kernel makes the predictor guess a harmless trap.'
          },
          { say: 'That guess is always wrong, so all that followed is discarded.' }
        ),
        safe({}, { say: 'The same happens at the next return, and at every one after it.' }),
        safe({}),
        safe({})
      ]
    : [steered('return'), kernel('return'), kernel('return'), kernel('return')];
  return simulate([
    ...training('fake call', 'You plant a false return address, which leads to the bait.'),
    syscall(),
    ...returns.flatMap((each) => [kernel('work'), each]),
    sysret(),
    verdict(isOn, 'The price is a wrong guess at every return.')
  ]);
}
