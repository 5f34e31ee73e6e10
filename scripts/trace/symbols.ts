import { bisector, sort } from 'd3-array';

export interface Symbols {
  addressOf(name: string): bigint | undefined;
  /** Null outside the code that the list covers. */
  placeOf(address: bigint): { function: string; offset: number } | null;
}

/** These symbols mark a section's bounds, and can share their address with a function. */
const BOUNDARY = /_text_(start|end)$|^_[se]?text$|^__(pfx|cfi|pi)_|^\$|_thunk_(start|end|array)$/;
/** No function is this long, so such an address belongs to code that has no name. */
const TOO_FAR = 0x10000n;

/** From the lines of `nm` or /proc/kallsyms. */
export function readSymbols(text: string): Symbols {
  const all = [...text.matchAll(/^([0-9a-f]+) [tw] (\S+)/gim)].map(([, address, name = '']) => ({
    address: BigInt(`0x${address}`),
    name
  }));
  // Where several names share an address, the shortest is sorted last, and so is the one found.
  const functions = sort(
    all.filter(({ name }) => !BOUNDARY.test(name)),
    (a, b) => Number(a.address - b.address) || b.name.length - a.name.length
  );
  const { right } = bisector((each: { address: bigint }, at: bigint) => Number(each.address - at));
  return {
    addressOf: (name) => all.find((symbol) => symbol.name === name)?.address,
    placeOf(address) {
      const found = functions[right(functions, address) - 1];
      if (!found || address - found.address >= TOO_FAR) return null;
      return { function: found.name, offset: Number(address - found.address) };
    }
  };
}
