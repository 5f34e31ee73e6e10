/** What a program's calls cost: by its own profile, or else by kind of call from a run. */
import { crossingNs as oneCrossingNs, INLINE_NULL_CALLS } from '../cost/breakdown.ts';
import { HEADLINE, headlineOf } from '../result/headline.ts';
import type { Result } from '../result/schema.ts';
import { kindOf, movesBytes, type Kind } from './kinds.ts';
import { isProfile, total, type Call, type Program } from './program.ts';

/** A profile's saving is for this many calls made one, in a buffer of at most this size. */
export const MOST_BATCHED = 64;
const BUFFER_BYTES = 64 * 1024;

export const DESCRIPTORS = ['file', 'pipe', 'socket'] as const;
export type Descriptor = (typeof DESCRIPTORS)[number];

/** A probe or a sweep's smallest size, and how many calls it makes. The first that a run has is used. */
type Sources = Record<string, number>;

const BY_KIND: Partial<Record<Kind, Sources>> = {
  poll: { epoll_wait: 1 },
  clock: { clock_gettime_trap: 1 },
  random: { getrandom_token: 1 },
  lock: { futex_wake: 1 },
  memory: { mmap_munmap: 2 },
  path: { stat: 1 },
  open: { open_close: 2 }
};

const BY_DESCRIPTOR: Record<Descriptor, Partial<Record<Kind, Sources>>> = {
  file: { read: { copy_file: 2 }, write: { log_line_write: 1, copy_file: 2 } },
  pipe: { read: { pipe: 2 }, write: { pipe: 2 } },
  socket: { read: { tcp_read: 1 }, write: { tcp_write: 1, sendto_loop: 1 } }
};

const sourcesOf = (name: string, on: Descriptor): Sources =>
  BY_KIND[kindOf(name)] ??
  BY_DESCRIPTOR[/^(send|recv)/.test(name) ? 'socket' : on][kindOf(name)] ??
  {};

/** The probes and sweeps that price these calls. */
export const pricedBy = (calls: Call[], on: Descriptor): string[] => [
  HEADLINE,
  ...INLINE_NULL_CALLS,
  ...new Set(calls.flatMap(({ name }) => Object.keys(sourcesOf(name, on))))
];

function measuredNs({ probes, sweeps }: Result, sources: Sources): number | undefined {
  return Object.entries(sources)
    .map(([id, calls]) => (probes[id]?.ns ?? sweeps[id]?.ns[0] ?? 0) / calls)
    .find(Boolean);
}

/** A paste does not say where reads and writes go. A program that polls or accepts is a server. */
export function likelyDescriptor(calls: Call[]): Descriptor {
  const serving = calls.filter(({ name }) => /^(epoll_p?wait|accept|send|recv)/.test(name));
  return total(serving, 'count') >= 0.002 * total(calls, 'count') ? 'socket' : 'file';
}

export interface Priced {
  /** The dearest first. */
  calls: Call[];
  crossingNs: number;
  /** Busy calls that the run has no probe for, and which are priced as null calls. */
  unpriced: string[];
}

/** Takes reads and writes to be small, so that nearly all of their cost goes when they do. */
function pricePaste({ calls, source }: Program, result: Result, on: Descriptor): Priced {
  const count = total(calls, 'count');
  const useful = ({ name, count, errors }: Call) => (movesBytes(name) ? count - errors : 0);
  const exchanges = on === 'file' ? 0 : calls.reduce((all, each) => all + useful(each), 0);
  const unpriced: string[] = [];
  const priced = calls.map((each) => {
    const sources = source === 'name' ? sourcesOf(each.name, on) : {};
    const measured = measuredNs(result, sources);
    if (!measured && Object.keys(sources).length > 0 && each.count >= 0.05 * count)
      unpriced.push(each.name);
    const ns = Math.max(measured ?? 0, headlineOf(result).ns);
    // A poll goes with the exchange that it waited for.
    const removable = kindOf(each.name) === 'poll' ? Math.min(each.count, exchanges) : useful(each);
    const savesNs = source === 'name' ? removable * ns * (1 - 1 / MOST_BATCHED) : 0;
    return { ...each, ns: each.count * ns, savesNs };
  });
  return { calls: priced, crossingNs: count * oneCrossingNs(result), unpriced };
}

export function priceProgram(program: Program, result: Result, on: Descriptor): Priced {
  const { calls, crossingNs, unpriced } = isProfile(program)
    ? { ...program, unpriced: [] }
    : pricePaste(program, result, on);
  return { calls: calls.toSorted((a, b) => b.ns - a.ns), crossingNs, unpriced };
}

/** What is saved by making `batch` calls one. A call that is already large gains less. */
export function savedBy(calls: Call[], batch: number): number {
  return calls.reduce((saved, { savesNs, typicalBytes }) => {
    const most = Math.min(MOST_BATCHED, Math.max(2, BUFFER_BYTES / typicalBytes));
    return saved + (savesNs * (1 - 1 / Math.min(batch, most))) / (1 - 1 / most);
  }, 0);
}
