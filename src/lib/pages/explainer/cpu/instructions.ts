/** What the drawn CPU's programs are made of. They are cartoons, and none is a working attack. */
import type { Tone } from '$lib/charts/types.ts';
import type { Cue, Instruction } from './simulate.ts';

/** The kernel's secret, which the reader steals a digit at a time. */
export const PIN = [7, 2, 9, 4] as const;
/** The colour of the secret and of whatever goes after it. */
export const ATTACK: Tone = 'series-1';

const toned =
  (tone: Tone) =>
  (label: string, more: Partial<Instruction> = {}): Instruction => ({ label, tone, ...more });
export const yours = toned('code');
export const kernel = toned('kernel');
export const attack = toned(ATTACK);
export const mitigation = toned('mitigation');

const modeSwitch = toned('crossing');
export const syscall = (cue?: Cue, fetch?: Cue) =>
  modeSwitch('syscall', { drains: true, fetch, retire: { mode: 'kernel', busy: null, ...cue } });
export const sysret = (cue?: Cue) =>
  modeSwitch('sysret', { drains: true, retire: { mode: 'user', busy: null, ...cue } });

export const DISCARD: Cue = {
  say: 'The wrong guess is discarded. The line stays in the cache.'
};

/** The two instructions that every leak here ends in. */
export const leak = (digit: number): [read: Instruction, use: Instruction] => [
  attack('read secret', {
    execute: {
      secretAt: 'pipeline',
      busy: null,
      say: `Running ahead on that guess, the CPU reads the secret: ${digit}.`
    }
  }),
  attack('use as index', {
    execute: {
      secretAt: 'cache',
      busy: 'cache',
      say: `The secret is used as an index, which loads line ${digit} of the cache.`
    }
  })
];

/** The attacker's last move, after which it knows this many digits. */
export const timeCache = (stolen: number, say: string): Instruction =>
  attack('time cache', { retire: { isTimed: true, busy: 'cache', stolen, say } });

export const found = (digit: number): string =>
  `Only line ${digit} is quick to read, so the digit is ${digit}.`;
