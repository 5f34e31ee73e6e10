/** The benchmark's C core, as native-bench/wasm/lab.c exports it. */

interface Summary {
  median: number;
  spread: number;
  error: number;
}

/** Reads and writes return the bytes moved, and go on from where the last one ended. */
export interface Files {
  read(buffer: Uint8Array): number;
  write(buffer: Uint8Array): number;
  rewind(): void;
  readFirstByte(): boolean;
}

interface Exports {
  memory: WebAssembly.Memory;
  choose_inside(): void;
  choose_javascript(): void;
  choose_outside(): void;
  choose_copy(size: number, length: number): void;
  calibrate(): number;
  plan_batch(targetNs: number): number;
  time_batch(): number;
  sample_space(count: number): number;
  summarize(count: number): number;
}

export type Core = Exports & { summaryOf(samples: number[]): Summary };

export async function loadCore(
  module: BufferSource,
  nowNs: () => number,
  files: Files
): Promise<Core> {
  // A new view for every call would be timed as part of the call.
  let view: Uint8Array = new Uint8Array();
  const bytesAt = (address: number, size: number) =>
    view.byteOffset === address && view.length === size
      ? view
      : (view = new Uint8Array(exports.memory.buffer, address, size));

  const page = {
    nowNs,
    nothing() {},
    readFirstByte: () => files.readFirstByte(),
    read: (_: number, address: number, size: number) => files.read(bytesAt(address, size)),
    write: (_: number, address: number, size: number) => files.write(bytesAt(address, size)),
    rewind() {
      files.rewind();
      return true;
    }
  };
  const { instance } = await WebAssembly.instantiate(module, { page });
  const exports = instance.exports as unknown as Exports;

  function summaryOf(samples: number[]): Summary {
    const { buffer } = exports.memory;
    const space = exports.sample_space(samples.length);
    if (!space) throw new RangeError(`${samples.length} samples are more than the core holds`);
    new Float64Array(buffer, space).set(samples);
    const [median = 0, spread = 0, error = 0] = new Float64Array(
      buffer,
      exports.summarize(samples.length),
      3
    );
    return { median, spread, error };
  }
  return { ...exports, summaryOf };
}
