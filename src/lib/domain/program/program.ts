/** One program's calls, from a profile or a pasted count, and their form in a link. */
import { sum } from 'd3-array';

/** In the order in which a link holds them. Only a profile knows those after `errors`. */
const FIELDS = [
  'count',
  'errors',
  'empty',
  'ns',
  'savesNs',
  'typicalBytes',
  'waitingNs',
  'low',
  'high'
] as const;
type Field = (typeof FIELDS)[number];

/**
 * `target` is what a profile saw a read or write go to, such as "TCP socket". `empty` counts the
 * reads and writes that moved nothing. Times are of all the calls together. Where `count` is an
 * estimate, `low` and `high` bound it, and a `high` of 0 is unknown. Otherwise both are 0.
 */
export type Call = { name: string; target?: string } & Record<Field, number>;

export const PROFILE_SOURCES = ['samples', 'trace', 'tracepoints', 'proc'] as const;
/** A profile's source, or what a pasted count's rows are named after. */
const SOURCES = [...PROFILE_SOURCES, 'name', 'number', 'process', 'total'] as const;

export interface Program {
  source: (typeof SOURCES)[number];
  calls: Call[];
  /** The bounds of all the calls together. */
  low?: number;
  high?: number;
}

/** What a profile found, what to do about it, and what that would save: finished sentences. */
export type Advice = [finding: string, cure: string, saving?: string];

/** With no tracer. */
export interface CpuTime {
  cpuNs: number;
  systemNs: number;
}

export const isProfile = ({ source }: Program): boolean =>
  PROFILE_SOURCES.some((each) => each === source);

const callOf = (name: string, numberOf: (field: Field, index: number) => number | undefined) =>
  ({
    name,
    ...Object.fromEntries(FIELDS.map((field, index) => [field, numberOf(field, index) ?? 0]))
  }) as Call;

export const call = (name: string, known: Partial<Call>): Call => ({
  ...callOf(name, (field) => known[field]),
  target: known.target
});

export const total = (calls: Call[], field: Field): number => sum(calls, (each) => each[field]);

export const OTHERS = 'all others';

/** The first `most` calls, and the rest as one. */
export function shortened(calls: Call[], most: number): Call[] {
  const kept = calls.filter(({ name }) => name !== OTHERS).slice(0, most);
  const rest = calls.filter((each) => !kept.includes(each));
  const others = { ...callOf(OTHERS, (field) => total(rest, field)), typicalBytes: 0 };
  if (others.low) {
    others.low = sum(rest, ({ low, count }) => low || count);
    others.high = rest.some(({ low, high }) => low && !high)
      ? 0
      : sum(rest, ({ high, count }) => high || count);
  }
  return others.count ? [...kept, others] : kept;
}

/** A rare call, such as execve, may cost the most, so a link holds nearly any program's whole list. */
const MOST_IN_A_LINK = 64;

const nameInLink = ({ name, target }: Call) =>
  [name, target].flatMap((word) => word?.replace(/[,*@]/g, ' ') ?? []).join('@');

const entry = (each: Call) =>
  [nameInLink(each), ...FIELDS.map((field) => Math.round(each[field]))]
    .join('*')
    .replace(/(\*0)+$/, '');

/** Such as `name,write*2000,openat*42*27`, or with a target, `trace,write@pipe*2000`. */
export const programText = ({ source, calls, low, high }: Program): string =>
  [entry(call(source, { low, high })), ...shortened(calls, MOST_IN_A_LINK).map(entry)].join(',');

/** Null for a link that is cut or mistyped. */
export function programFrom(text: string): Program | null {
  const [head, ...calls] = text.split(',', MOST_IN_A_LINK + 2).map((each) => {
    const [words = '', ...numbers] = each.split('*');
    const [name = '', target] = words.slice(0, 100).split('@');
    return { ...callOf(name, (_, index) => Number(numbers[index] ?? 0)), target };
  });
  const source = SOURCES.find((each) => each === head?.name);
  const isSound = (each: Call) =>
    each.count > 0 && FIELDS.every((field) => each[field] >= 0 && each[field] < 1e18);
  if (!head || !source || !isSound({ ...head, count: 1 }) || !calls.every(isSound)) return null;
  return head.low ? { source, calls, low: head.low, high: head.high } : { source, calls };
}
