/** Lines two traces up, so that what they share sits side by side. */
import type { Step } from './steps.ts';

/** A step's place in each trace; null where that trace lacks it. */
export type Aligned = [number, number] | [number, null] | [null, number];

type Keyed = Pick<Step, 'function' | 'offset' | 'mnemonic'>;

/** Without what the compiler adds to the name of a specialised copy. */
export const plainName = (name: string) => name.replace(/\..*/, '');

/** Within one kernel an instruction keeps its address, unless it was patched at boot. */
export const byAddress = (step: Keyed) => `${step.function}+${step.offset} ${step.mnemonic}`;
/** Between kernels only the names stay. */
export const byName = (step: Keyed) => `${plainName(step.function)} ${step.mnemonic}`;

/** A longest common subsequence, with every step of both traces in order. */
export function align<Item>(a: Item[], b: Item[], keyOf: (step: Item) => string): Aligned[] {
  const codes = new Map<string, number>();
  const code = (step: Item) => {
    const key = keyOf(step);
    if (!codes.has(key)) codes.set(key, codes.size);
    return codes.get(key);
  };
  const [left, right] = [a.map(code), b.map(code)];
  const width = b.length + 1;
  const table = new Uint16Array((a.length + 1) * width);
  const shared = (i: number, j: number) => table[i * width + j] as number;
  for (let i = a.length - 1; i >= 0; i--)
    for (let j = b.length - 1; j >= 0; j--)
      table[i * width + j] =
        left[i] === right[j]
          ? shared(i + 1, j + 1) + 1
          : Math.max(shared(i + 1, j), shared(i, j + 1));

  const rows: Aligned[] = [];
  for (let i = 0, j = 0; i < a.length || j < b.length;) {
    if (i < a.length && left[i] === right[j]) rows.push([i++, j++]);
    else if (j === b.length || (i < a.length && shared(i + 1, j) >= shared(i, j + 1)))
      rows.push([i++, null]);
    else rows.push([null, j++]);
  }
  return rows;
}

/** The places of the steps that `a` has and `b` lacks. */
export const onlyInFirst = (rows: Aligned[]) =>
  rows.flatMap(([at, other]) => (other === null ? [at] : []));
