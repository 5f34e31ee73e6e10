/** Divides a call among its causes, best evidence first. Nothing is scaled to fit. */
import { greatest, sum } from 'd3-array';
import type { Mitigation } from '../machine/mitigations.ts';
import type { CauseKind, Evidence } from './causes.ts';
import { NO_REAL_DIFFERENCE } from './difference.ts';
import { within, type Span } from './reference.ts';

export type Price = Span & { evidence: Evidence };
export type Piece = Price & { kind: CauseKind; mitigations: Mitigation[] };

/** The same call with fewer mitigations: on this machine, or on another of its model and kernel. */
interface Lesser {
  evidence: 'pair' | 'sibling';
  running: string[];
  total: number;
}

export interface Observation {
  total: number;
  running: Mitigation[];
  /** Whether `running` is known to list every mitigation in the call. */
  isComplete: boolean;
  /** The cost of each mitigation that can be priced alone, by its id. */
  prices: Map<string, Price>;
  modeSwitch: Price | null;
  /** What the kernel's own code takes on other machines. */
  kernelCode: Span | null;
  /** The measured cost of dispatch and the handler, or 0 if a mitigation may be part of it. */
  handler: number;
}

const exactly = (value: number, evidence: Evidence): Price => ({ ...within(value, 1), evidence });

const piece = (kind: CauseKind, price: Price, mitigations: Mitigation[] = []): Piece => ({
  ...price,
  kind,
  mitigations
});

const unexplained = (value: number) => piece('unexplained', exactly(value, 'none'));

const less = (whole: Span, parts: Span[]): Price => ({
  value: whole.value - sum(parts, ({ value }) => value),
  low: Math.max(0, whole.low - sum(parts, ({ high }) => high)),
  high: whole.high - sum(parts, ({ low }) => low),
  evidence: 'elimination'
});

const pricedAmong = (mitigations: Mitigation[], prices: Observation['prices']): Piece[] =>
  mitigations.flatMap((each) => {
    const price = prices.get(each.id);
    return price ? piece('mitigation', price, [each]) : [];
  });

/** The call without mitigations, judged from other machines. */
export const floorOf = ({ modeSwitch, kernelCode }: Observation): Span | null =>
  modeSwitch &&
  kernelCode && {
    value: modeSwitch.value + kernelCode.value,
    low: modeSwitch.low + kernelCode.low,
    high: modeSwitch.high + kernelCode.high
  };

function withoutPrice(seen: Observation, { mitigations }: Piece): Observation {
  const prices = new Map([...seen.prices].filter(([id]) => id !== mitigations[0]?.id));
  return { ...seen, prices };
}

/** Splits `rest` when other machines cannot: the handler is kernel code, and little else is known. */
function withoutFloor(rest: Price, handler: number, isBare: boolean): Piece[] {
  const kernel = piece('kernel', exactly(handler < rest.value ? handler : 0, 'difference'));
  const others = less(rest, [kernel]);
  return [kernel, isBare ? piece('switch', others) : unexplained(others.value)];
}

function alone(seen: Observation): Piece[] {
  const { total, running, prices, modeSwitch, kernelCode, isComplete } = seen;
  const floor = floorOf(seen);
  const priced = pricedAmong(running, prices);
  const rest = less(within(total, 1), priced);

  const cited = priced.find(({ evidence }) => evidence === 'published' || evidence === 'borrowed');
  if (cited && rest.value < (floor?.low ?? 0)) return alone(withoutPrice(seen, cited));
  const largest = greatest(priced, ({ value }) => value);
  if (largest && rest.value <= (modeSwitch?.value ?? 0)) {
    // A mitigation that would cost more than the whole call is off, whatever the kernel says.
    const others = running.filter((each) => !largest.mitigations.includes(each));
    if (largest.value >= total) return alone({ ...seen, running: others });
    return alone({ ...withoutPrice(seen, largest), isComplete: false });
  }

  const unpriced = running.filter(({ id }) => !prices.has(id));
  const heavy = unpriced.filter(({ slight }) => !slight);
  if (!floor || !modeSwitch || !kernelCode || rest.value <= modeSwitch.value)
    return [...priced, ...withoutFloor(rest, seen.handler, isComplete && heavy.length === 0)];

  const named = [...priced, piece('switch', modeSwitch)];
  const left = less(rest, [modeSwitch]);
  const usual = piece('kernel', { ...kernelCode, evidence: 'reference' });
  if (!isComplete) return [...named, unexplained(left.value)];
  if (heavy.length > 0) {
    if (rest.value <= floor.value) return [...named, unexplained(left.value)];
    return [...named, usual, piece('mitigation', less(rest, [floor]), heavy)];
  }
  if (rest.value > floor.high && priced.length > 0)
    return [...named, usual, unexplained(rest.value - floor.value)];
  return [...named, piece('kernel', left, unpriced)];
}

/** Splits a saving among the removed mitigations. It stays whole if their prices add up to more. */
function divided(saving: Price, removed: Mitigation[], prices: Observation['prices']): Piece[] {
  const priced = pricedAmong(removed, prices);
  const rest = less(saving, priced);
  if (removed.length < 2 || priced.length === 0 || rest.value < 0)
    return [piece('mitigation', saving, removed)];
  const heavy = removed.filter(({ id, slight }) => !prices.has(id) && !slight);
  return [...priced, piece('mitigation', rest, heavy)];
}

/** The pieces add up to `seen.total`. Some may be empty. */
export function attribute(seen: Observation, lessers: Lesser[] = []): Piece[] {
  // No call is quicker than its mode switch.
  const least = seen.modeSwitch?.value ?? 0;
  const usable = lessers.filter(
    ({ running, total }) =>
      total > least &&
      total <= seen.total &&
      running.every((id) => seen.running.some((each) => each.id === id))
  );
  const pairs = usable.filter(({ evidence }) => evidence === 'pair');
  const nearest = greatest(pairs.length > 0 ? pairs : usable, ({ running }) => running.length);
  if (!nearest) return alone(seen);

  const kept = seen.running.filter(({ id }) => nearest.running.includes(id));
  const removed = seen.running.filter((each) => !kept.includes(each));
  const value = seen.total - nearest.total;
  const doubt = nearest.evidence === 'pair' ? 0 : NO_REAL_DIFFERENCE * seen.total;
  const saving = { value, low: Math.max(0, value - doubt), high: value + doubt };
  return [
    ...attribute(
      { ...seen, total: nearest.total, running: kept },
      usable.filter(({ running }) => running.length < kept.length)
    ),
    ...divided({ ...saving, evidence: nearest.evidence }, removed, seen.prices)
  ];
}
