/** Lines two traces up, so that what they share sits side by side. */
import type { Step } from './steps.ts';

/** A step's place in each trace; null where that trace lacks it. */
export type Aligned = [number, number] | [number, null] | [null, number];

type Keyed = Pick<Step, 'function' | 'offset' | 'mnemonic' | 'detail'>;

/** Drops the suffix that the compiler adds to the name of a specialised copy of a function. */
export const plainName = (name: string) => name.replace(/\..*/, '');

/**
 * Within one kernel an instruction keeps its address, unless it was patched at boot. The exception
 * is arm64's entry vectors, which have a copy for each combination of mitigations.
 */
export const byAddress = (step: Keyed) =>
  /vectors|trampoline/.test(step.function)
    ? `${step.mnemonic} ${step.detail}`
    : `${step.function}+${step.offset} ${step.mnemonic}`;

/** Addresses change between kernels, so there only function names and mnemonics are compared. */
export const byName = (step: Keyed) => `${plainName(step.function)} ${step.mnemonic}`;

/**
 * Myers's search for the fewest differences, made from the end. `rounds[skips][ofB]` is the most
 * steps that can be matched after skipping `skips` steps, of which `ofB` are in `b`. Its time grows
 * with the differences, so two long traces of one call are lined up at once.
 */
function searchFromEnd(a: string[], b: string[]): Uint16Array[] {
  for (const rounds: Uint16Array[] = []; ;) {
    const [skips, last] = [rounds.length, rounds.at(-1)];
    const round = new Uint16Array(Math.min(skips, b.length) + 1);
    rounds.push(round);
    for (let ofB = Math.max(0, skips - a.length); ofB < round.length; ofB++) {
      let matched = Math.max(last?.[ofB] ?? 0, (ofB && last?.[ofB - 1]) ?? 0);
      let i = a.length - (skips - ofB) - matched;
      let j = b.length - ofB - matched;
      for (; i > 0 && j > 0 && a[i - 1] === b[j - 1]; i--, j--) matched++;
      round[ofB] = matched;
      if (i <= 0 && j <= 0) return rounds;
    }
  }
}

/** A longest common subsequence, with every step of both traces in order. */
export function align<Item>(a: Item[], b: Item[], keyOf: (step: Item) => string): Aligned[] {
  const [left, right] = [a.map(keyOf), b.map(keyOf)];
  const rounds = searchFromEnd(left, right);
  const rows: Aligned[] = [];
  let skips = rounds.length - 1;
  let ofB = (skips + b.length - a.length) / 2;
  for (let i = 0, j = 0; i < a.length || j < b.length;) {
    if (i < a.length && left[i] === right[j]) rows.push([i++, j++]);
    else {
      const rest = rounds[--skips]?.[ofB];
      const canSkipA = rest !== undefined && ofB + rest >= b.length - j;
      rows.push(canSkipA ? [i++, null] : [null, j++]);
      if (!canSkipA) ofB--;
    }
  }
  return rows;
}

/** The places of the steps that `a` has and `b` lacks. */
export const onlyInFirst = (rows: Aligned[]) =>
  rows.flatMap(([at, other]) => (other === null ? [at] : []));
