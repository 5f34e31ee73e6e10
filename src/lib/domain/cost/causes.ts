/** What a null call is spent on. by-cause.ts works it out; pages that only read it import this. */
import { sum } from 'd3-array';
import type { MachineDescription } from '../machine/machine.ts';
import type { Basis } from './basis.ts';
import type { Counts } from './reference.ts';

export const CAUSE_KINDS = ['switch', 'kernel', 'mitigation', 'unexplained'] as const;
export type CauseKind = (typeof CAUSE_KINDS)[number];

/** How we know a part, best first. */
export type Evidence =
  | 'pair'
  | 'sibling'
  | 'difference'
  | 'experiment'
  | 'replay'
  | 'count'
  | 'published'
  | 'borrowed'
  | 'reference'
  | 'elimination'
  | 'none';

export interface Amount {
  /** 0 for a run that has no cycles. */
  cycles: number;
  ns: number;
  /** This is a fraction of the whole call. */
  share: number;
  /** The least and the most that `share` may be. Both equal it for what was measured. */
  range: [number, number];
  basis: Basis;
}

export interface CausePart extends Amount {
  name: string;
  /** Short enough for a bar. */
  label: string;
  kind: CauseKind;
  /** The ids of the mitigations in it: several where they cannot be told apart. */
  mitigations: string[];
  evidence: Evidence;
}

export interface Causes {
  /** In the order of CAUSE_KINDS. They add up to the headline call. */
  parts: CausePart[];
  /** The same call with mitigations off. Null where that is unknown, or they are off already. */
  off: Amount | null;
  /** The cost of the kernel's own code was estimated from this many machines. */
  kernelCodeMachines: number;
}

/** A mitigation that has a step in this machine's calls. */
export interface RunningMitigation {
  id: string;
  name: string;
  label: string;
  /** Once a call, or at each return or indirect branch inside the kernel. */
  paid: 'call' | 'return' | 'branch';
  atEntry: boolean;
  atExit: boolean;
  isSlight: boolean;
  /** What it adds to one return or branch, where the run replayed that. */
  cyclesEach: number | null;
}

/** What by-operation.ts needs to carry a null call's causes over to other operations. */
export interface OperationEvidence {
  mitigations: RunningMitigation[];
  /** By probe. */
  traced: Record<string, Counts>;
  /** Each operation's cycles on the fastest machine that runs no mitigation of any weight. */
  fastest: Record<string, number>;
  /** Each operation's cycles with mitigations off, on this machine or on a sibling. */
  off: { evidence: 'pair' | 'sibling'; cycles: Record<string, number> } | null;
}

/** By a run's id. */
export type CausesById = Record<
  string,
  Causes & { evidence: OperationEvidence; machine: MachineDescription }
>;

export const shareOf = ({ parts }: Pick<Causes, 'parts'>, ...kinds: CauseKind[]): number =>
  sum(parts, ({ kind, share }) => (kinds.includes(kind) ? share : 0));

/** The share that some of the parts take, with the least and the most that the others allow. */
export function shareIn({ parts }: Pick<Causes, 'parts'>, isInside: (part: CausePart) => boolean) {
  const [inside, outside] = [parts.filter(isInside), parts.filter((part) => !isInside(part))];
  const share = sum(inside, (part) => part.share);
  const most = Math.min(
    sum(inside, ({ range }) => range[1]),
    1 - sum(outside, ({ range }) => range[0])
  );
  return { share, low: sum(inside, ({ range }) => range[0]), high: Math.max(share, most) };
}

export const isMostlyNamed = (causes: Causes): boolean => shareOf(causes, 'unexplained') <= 0.15;

/** Writes each kind's share in thousandths, to keep the rows of the gallery's index short. */
export const packShares = (causes: Causes): string =>
  CAUSE_KINDS.map((kind) => Math.round(1000 * shareOf(causes, kind))).join(' ');

export function sharesByKind(packed: string): { kind: CauseKind; share: number }[] {
  const parts = packed.split(' ').map(Number);
  const total = sum(parts);
  return CAUSE_KINDS.map((kind, at) => ({ kind, share: (parts[at] ?? 0) / total }));
}
