/** The pieces of an operation with its mitigations on: what each costs, and where it is paid. */
import { greatest, sum } from 'd3-array';
import { mainUnit } from '../result/cycles.ts';
import { HEADLINE, headlineOf } from '../result/headline.ts';
import type { Machine, Timed } from './by-operation.ts';
import type { CausePart, RunningMitigation } from './causes.ts';
import { LEEWAY, within, type Span } from './reference.ts';

/** In the order of a call. The returns and the indirect branches are spread through the work. */
const PLACES = ['entry', 'work', 'returns', 'branches', 'exit', 'caller'] as const;
export type Place = (typeof PLACES)[number];

type Words = Pick<CausePart, 'name' | 'label' | 'kind' | 'mitigations' | 'evidence' | 'basis'>;
export type Piece = Words & Span & { place: Place; times: number };

const totalOf = (pieces: Piece[], of: keyof Span = 'value') => sum(pieces, (piece) => piece[of]);

const scaled = (piece: Piece, by: number): Piece => ({
  ...piece,
  value: piece.value * by,
  low: piece.low * by,
  high: piece.high * by
});

const isSpread = ({ place }: Piece) => place === 'returns' || place === 'branches';

/** The mode switch is the first thing on the way in, and the last on the way out. */
function inCallOrder(pieces: Piece[], running: RunningMitigation[]): Piece[] {
  const depth = ({ kind, mitigations: [first] }: Piece) =>
    kind === 'switch' ? -2 : running.findIndex(({ id }) => id === first);
  // Buffers are cleared after the page tables are switched back.
  const outward = (piece: Piece) => (piece.mitigations[0] === 'verw' ? 1 : -depth(piece));
  const turn = (piece: Piece) => (piece.place === 'exit' ? outward(piece) : depth(piece));
  return pieces
    .filter(({ value }) => value > 0)
    .sort((a, b) => PLACES.indexOf(a.place) - PLACES.indexOf(b.place) || turn(a) - turn(b));
}

/** Safe RET's entry sequence ends in one more such return for each call. */
const pricedTimes = ({ paid }: RunningMitigation, times: number, calls: number) =>
  paid === 'return' ? times + calls : times;

function placed(piece: Piece, { evidence }: Machine): Piece[] {
  const members = evidence.mitigations.filter(({ id }) => piece.mitigations.includes(id));
  const once = members.filter(({ paid }) => paid === 'call');
  const [spread] = members;
  if (piece.kind === 'kernel') return [piece];
  if (spread && once.length === 0) {
    if (spread.paid === 'branch') return [{ ...piece, place: 'branches' }];
    const times = evidence.traced[HEADLINE]?.returns ?? 1;
    const inKernel = (spread.cyclesEach ?? Infinity) * pricedTimes(spread, times, 1);
    const share = Math.min(1, inKernel / piece.value);
    return [
      { ...scaled(piece, share), place: 'returns', times },
      { ...scaled(piece, 1 - share), place: 'caller' }
    ];
  }
  // Nothing times the two ends apart, so what is paid at both is drawn as half at each.
  const isAt = (end: 'atEntry' | 'atExit') => once.length === 0 || once.some((it) => it[end]);
  const ends: Place[] = [isAt('atEntry') && 'entry', isAt('atExit') && 'exit'].filter(
    (end): end is Place => end !== false
  );
  return ends.map((place) => ({ ...scaled(piece, 1 / ends.length), place }));
}

export function nullCallPieces(machine: Machine): Piece[] {
  const { result } = machine.run;
  const total = headlineOf(result)[mainUnit(result)];
  const pieces = machine.parts.flatMap((part) => {
    const { name, label, kind, mitigations, evidence, basis, share, range } = part;
    const span = { value: share * total, low: range[0] * total, high: range[1] * total };
    const words = { name, label, kind, mitigations, evidence, basis };
    return placed({ ...words, ...span, place: 'work', times: 1 }, machine);
  });
  return inCallOrder(pieces, machine.evidence.mitigations);
}

/** The replay of one return or branch, as many times as the trace has them. */
function counted({ evidence }: Machine, id: string, calls: number): Piece[] {
  const counts = evidence.traced[id];
  return evidence.mitigations.flatMap((mitigation) => {
    const { name, label, paid, cyclesEach } = mitigation;
    if (!counts || cyclesEach === null) return [];
    const place = paid === 'return' ? 'returns' : 'branches';
    const times = counts[place];
    return {
      ...{ name, label, kind: 'mitigation', mitigations: [mitigation.id] },
      ...{ evidence: 'count', basis: 'estimated', place, times },
      ...within(cyclesEach * pricedTimes(mitigation, times, calls), LEEWAY)
    };
  });
}

/** What is left when the other pieces are taken from the whole. */
function remainder(total: number, pieces: Piece[], hidden: RunningMitigation[], fits: boolean) {
  const isKernel = fits && hidden.every(({ isSlight }) => isSlight);
  return {
    name: isKernel ? 'Kernel code' : 'Kernel code, with mitigations that cannot be told from it',
    label: isKernel ? 'kernel' : 'the rest',
    kind: isKernel ? 'kernel' : 'unexplained',
    mitigations: hidden.map(({ id }) => id),
    ...{ evidence: 'elimination', basis: 'estimated', place: 'work', times: 1 },
    value: total - totalOf(pieces),
    low: Math.max(0, total - totalOf(pieces, 'high')),
    high: total - totalOf(pieces, 'low')
  } satisfies Piece;
}

/**
 * Mitigations cost at most `gap`, the extra time over a machine without them. If their prices sum
 * to less, the range extends up to the gap. If counted returns would exceed it, this kernel must
 * have fewer returns than the traced one, so their cost is cut to fit. Only one piece is adjusted:
 * the heavy mitigation that is spread through the work, or else the costliest.
 */
function bounded(pieces: Piece[], gap: number, machine: Machine, calls: number): Piece[] {
  const running = machine.evidence.mitigations;
  const inNullCalls = calls * totalOf(nullCallPieces(machine).filter(isSpread));
  const mitigations = pieces.filter(({ kind }) => kind === 'mitigation');
  const heavy = mitigations.filter((piece) =>
    running.some(({ id, isSlight }) => !isSlight && piece.mitigations.includes(id))
  );
  const taker =
    heavy.find(isSpread) ??
    greatest(heavy, ({ name }) => totalOf(heavy.filter((piece) => piece.name === name)));
  const sharers = pieces.filter((piece) =>
    taker && isSpread(taker) ? piece === taker : piece.name === taker?.name
  );
  return pieces.map((piece) => {
    if (!sharers.includes(piece)) return piece;
    const most = piece.value + (gap - totalOf(mitigations)) / sharers.length;
    if (most >= piece.value) return { ...piece, high: Math.max(piece.high, most) };
    if (piece.evidence !== 'count') return piece;
    // If less is left than null calls pay, this core just works faster, so the gap is no limit.
    if (most < inNullCalls) return { ...piece, low: Math.min(piece.low, inNullCalls) };
    const { low, high } = within(most, LEEWAY);
    return { ...piece, value: most, low, high, evidence: 'elimination' };
  });
}

/** A run with mitigations off gives their total cost, so their prices only divide that total. */
function measured(pieces: Piece[], saving: number, evidence: 'pair' | 'sibling'): Piece[] {
  const isMitigation = ({ kind }: Piece) => kind === 'mitigation';
  const priced = pieces.filter(isMitigation);
  const kept = totalOf(priced) <= saving ? priced : [];
  const name = kept.length > 0 ? 'Other mitigations' : 'Mitigations';
  const rest: Piece = {
    ...{ name, label: kept.length > 0 ? 'other' : 'mitigations', kind: 'mitigation' },
    ...{ mitigations: [], evidence, basis: evidence === 'pair' ? 'derived' : 'estimated' },
    ...{ place: 'work', times: 1, value: saving - totalOf(kept) },
    low: Math.max(0, saving - totalOf(kept, 'high')),
    high: saving - totalOf(kept, 'low')
  };
  return [...pieces.filter(({ kind }) => kind === 'switch'), ...kept, rest];
}

/**
 * The mode switch and mitigations of an operation, without looking at its own time. Each call pays
 * what the null call pays at its entry and exit. Where there is no trace, it also pays for at least
 * as many returns as the null call has.
 */
export function pricedPieces(machine: Machine, { id, calls }: Omit<Timed, 'timing'>): Piece[] {
  const byCount = counted(machine, id, calls);
  const isCounted = (mitigation: string) => byCount.some((it) => it.mitigations[0] === mitigation);
  const eachCall = nullCallPieces(machine)
    .filter(({ kind }) => kind !== 'kernel')
    .filter((piece) => !(isSpread(piece) && piece.mitigations.every(isCounted)))
    .map((piece) => ({ ...scaled(piece, calls), times: piece.times * calls }));
  return [...eachCall, ...byCount];
}

export function realCallPieces(machine: Machine, timed: Timed): Piece[] {
  const { id, calls, timing } = timed;
  const { mitigations, traced, fastest, off } = machine.evidence;
  const total = timing[mainUnit(machine.run.result)];
  const priced = pricedPieces(machine, timed);

  const switches = totalOf(priced.filter(({ kind }) => kind === 'switch'));
  const withoutThem = off?.cycles[id] ?? Infinity;
  if (off && switches < withoutThem && withoutThem <= total) {
    const pieces = measured(priced, total - withoutThem, off.evidence);
    const work = { ...remainder(total, pieces, [], true), ...within(withoutThem - switches, 1) };
    return inCallOrder([...pieces, work], mitigations);
  }

  // No operation is quicker than its calls would be if they were null calls.
  const bare = fastest[id] && Math.max(fastest[id], calls * (machine.off?.cycles ?? 0));
  const pieces = bare ? bounded(priced, total - bare, machine, calls) : priced;
  // If the pieces add up to more than the operation, the largest are dropped until they fit.
  const fitting = pieces.toSorted((a, b) => b.value - a.value);
  while (fitting.length > 0 && totalOf(fitting) >= total) fitting.shift();
  const hidden = mitigations.filter(
    ({ paid, cyclesEach }) => paid !== 'call' && (!traced[id] || cyclesEach === null)
  );
  const work = remainder(total, fitting, hidden, fitting.length === pieces.length);
  return inCallOrder([...fitting, work], mitigations);
}
