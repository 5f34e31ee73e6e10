/**
 * Any operation by cause, with any mitigations left on. Every figure that prices a mitigation on a
 * call reads this. The parts add up to the operation's time, and nothing is scaled to fit.
 */
import { groups, sum } from 'd3-array';
import { hasCycles, mainUnit } from '../result/cycles.ts';
import { HEADLINE } from '../result/headline.ts';
import type { Run, Timing } from '../result/schema.ts';
import { TRACED_OPERATIONS, tracedTiming } from './traced-operations.ts';
import type { Basis } from './basis.ts';
import { CAUSE_KINDS, isMostlyNamed, type CausePart, type CausesById } from './causes.ts';
import { nullCallPieces, realCallPieces, type Piece, type Place } from './operation-pieces.ts';
import { OPERATIONS, type Operation } from './operations.ts';
import { LEEWAY } from './reference.ts';

export type { Place };

export type Machine = CausesById[string] & { run: Run };

/** A part's `share` and `range` are fractions of the time that is left after switching off. */
export interface PlacedPart extends CausePart {
  place: Place;
  /** How often it is paid in one operation: once a call, or at each of so many returns. */
  times: number;
}

export interface Divided {
  ns: number;
  /** 0 for a run that has no cycles. */
  cycles: number;
  /** The least and the most that `ns` may be. */
  range: [number, number];
  basis: Basis;
  calls: number;
  /** Whether its returns and indirect branches were counted in a trace. */
  isTraced: boolean;
  /** Whether the unexplained parts hide more of the mode switch or of mitigations. */
  isLowerBound: boolean;
  /** In the order in which a call meets them. */
  parts: PlacedPart[];
}

/** An operation, and what a run measured for it. */
export interface Timed {
  id: string;
  calls: number;
  timing: Pick<Timing, 'ns' | 'cycles'>;
}

function timedOf({ run }: Machine, operation: string): Timed | null {
  const id = operation === 'syscall' ? HEADLINE : operation;
  const traced = (TRACED_OPERATIONS as Record<string, string[]>)[id];
  const { calls = traced?.length, waits } =
    (OPERATIONS as Record<string, Partial<Operation>>)[id] ?? {};
  const timing = tracedTiming(run.result, id);
  return timing && typeof calls === 'number' && !waits ? { id, calls, timing } : null;
}

/** The least that the operation could take with every mitigation off. */
function floorOf(machine: Machine, { id }: Timed, pieces: Piece[], total: number): number {
  if (id === HEADLINE && machine.off) return machine.off.range[0] * total;
  const bare = sum(pieces, ({ kind, value }) => (kind === 'mitigation' ? 0 : value));
  const fastest = machine.evidence.fastest[id];
  if (fastest) return Math.min(bare, fastest) / LEEWAY;
  return sum(pieces, ({ kind, low }) => (kind === 'switch' ? low : 0));
}

/**
 * `leaveOn` holds the ids of the mitigations that stay on. Omit it for the machine as it is;
 * an empty list is `mitigations=off`.
 * A shared part goes only if all its mitigations are off. Returns null if the run did not time
 * the operation, or if the operation is not a fixed number of calls.
 */
export function byOperation(
  machine: Machine,
  operation: string,
  leaveOn?: string[]
): Divided | null {
  const timed = timedOf(machine, operation);
  if (!timed) return null;
  const { id, calls, timing } = timed;
  const { result } = machine.run;
  const total = timing[mainUnit(result)];
  const all = id === HEADLINE ? nullCallPieces(machine) : realCallPieces(machine, timed);

  const isOn = (mitigation: string) => leaveOn?.includes(mitigation) ?? true;
  const isAllOff = !!leaveOn && !machine.evidence.mitigations.some((each) => isOn(each.id));
  function isRemoved({ kind, mitigations, place }: Piece): boolean {
    if (kind === 'mitigation') return mitigations.length ? !mitigations.some(isOn) : isAllOff;
    // If the null call's cost without mitigations is known, its unexplained time is due to them.
    return kind === 'unexplained' && place !== 'work' && isAllOff && machine.off !== null;
  }
  const [kept, removed] = [all.filter((piece) => !isRemoved(piece)), all.filter(isRemoved)];
  const value = total - sum(removed, (piece) => piece.value);

  // A mitigation with no price of its own is inside another part, and saves an unknown amount.
  const hidesSaving =
    kept.some(({ mitigations }) => !mitigations.every(isOn)) ||
    (leaveOn?.length === 0 && removed.length === 0 && machine.machine.mitigations !== 'off');
  const isPaired = isAllOff && all.some(({ evidence }) => evidence === 'pair');
  const floor = floorOf(machine, timed, all, total);
  const low = Math.max(floor, hidesSaving ? 0 : total - sum(removed, (piece) => piece.high));
  const high = Math.min(
    total - sum(removed, (piece) => piece.low),
    sum(kept, (it) => it.high)
  );
  const isChanged = removed.length > 0 || hidesSaving;
  const isExact = !isChanged || isPaired;

  const nsOf = (amount: number) => (amount / total) * timing.ns;
  const cyclesOf = (amount: number) => (hasCycles(result) ? amount : 0);
  return {
    ns: nsOf(value),
    cycles: cyclesOf(value),
    range: [
      nsOf(isExact ? value : Math.min(low, value)),
      nsOf(isExact ? value : Math.max(high, value))
    ],
    basis: isExact ? 'measured' : 'estimated',
    calls,
    isTraced: id in machine.evidence.traced,
    isLowerBound:
      !isMostlyNamed(machine) ||
      (id !== HEADLINE &&
        all.some(({ kind, place }) => kind === 'unexplained' && place === 'work')),
    parts: kept.map(({ value: own, low, high, ...piece }) => ({
      ...piece,
      ns: nsOf(own),
      cycles: cyclesOf(own),
      share: own / value,
      range: [low / value, Math.min(1, high / value)]
    }))
  };
}

/** One part for each cause, wherever in the call it is paid, in the order of the stacked bar. */
export function mergedByCause(parts: CausePart[]): CausePart[] {
  const merged = groups(parts, ({ name }) => name).map(([, same]): CausePart => {
    const { name, label, kind, mitigations, evidence, basis } = same[0] as CausePart;
    const total = (of: (part: CausePart) => number) => sum(same, of);
    return {
      ...{ name, label, kind, mitigations, evidence, basis },
      ns: total(({ ns }) => ns),
      cycles: total(({ cycles }) => cycles),
      share: total(({ share }) => share),
      range: [
        total(({ range }) => range[0]),
        Math.min(
          1,
          total(({ range }) => range[1])
        )
      ]
    };
  });
  const rank = ({ kind }: CausePart) => CAUSE_KINDS.indexOf(kind);
  return merged.sort((a, b) => rank(a) - rank(b) || b.ns - a.ns);
}
