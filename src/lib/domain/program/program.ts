/** One program's calls, from a profile or a paste, and their form in a link. */
import { sum } from 'd3-array';

export interface Call {
  name: string;
  count: number;
  errors: number;
  /** Reads and writes that did not fail, and moved nothing. */
  empty: number;
  /** Of them all. These three are 0 in a paste until it is priced. */
  ns: number;
  savesNs: number;
  typicalBytes: number;
}

/** A profile's source, or what a paste's rows are named after. */
const SOURCES = ['trace', 'tracepoints', 'proc', 'name', 'number', 'process', 'total'] as const;

export interface Program {
  source: (typeof SOURCES)[number];
  calls: Call[];
  /** What only a profile knows. */
  sleeps: number;
  crossingNs: number;
  hookSeen: boolean;
}

export const isProfile = ({ source }: Program): boolean => SOURCES.indexOf(source) < 3;

export const call = (name: string, count: number, rest: Partial<Call> = {}): Call => ({
  name,
  count,
  errors: 0,
  empty: 0,
  ns: 0,
  savesNs: 0,
  typicalBytes: 0,
  ...rest
});

export const total = (calls: Call[], field: 'count' | 'errors' | 'ns' | 'savesNs'): number =>
  sum(calls, (each) => each[field]);

export const OTHERS = 'all others';

/** The first `most` calls, and the rest as one. */
export function shortened(calls: Call[], most: number): Call[] {
  const kept = calls.filter(({ name }) => name !== OTHERS).slice(0, most);
  const rest = calls.filter((each) => !kept.includes(each));
  const [count = 0, errors, ns, savesNs] = (['count', 'errors', 'ns', 'savesNs'] as const).map(
    (field) => total(rest, field)
  );
  return count ? [...kept, call(OTHERS, count, { errors, ns, savesNs })] : kept;
}

const MOST_IN_A_LINK = 20;
const FIELDS = ['count', 'errors', 'empty', 'ns', 'savesNs', 'typicalBytes'] as const;

const entry = (name: string, numbers: number[]) =>
  [name.replace(/[,*]/g, ' '), ...numbers.map(Math.round)].join('*').replace(/(\*0)+$/, '');

/** Such as `name,write*2000,openat*42*27`. */
export const programText = ({ source, sleeps, crossingNs, hookSeen, calls }: Program): string =>
  [
    entry(source, [sleeps, crossingNs, Number(hookSeen)]),
    ...shortened(calls, MOST_IN_A_LINK).map((each) =>
      entry(
        each.name,
        FIELDS.map((field) => each[field])
      )
    )
  ].join(',');

/** Null for a link that is cut or mistyped. */
export function programFrom(text: string): Program | null {
  const entries = text.split(',', MOST_IN_A_LINK + 2).map((each) => {
    const [name = '', ...numbers] = each.split('*');
    return { name: name.slice(0, 64), numbers: numbers.map(Number) };
  });
  const [head, ...rows] = entries;
  const source = SOURCES.find((each) => each === head?.name);
  const sound = entries.every(({ numbers }) => numbers.every((n) => n >= 0 && n < 1e18));
  if (!head || !source || !sound || rows.some(({ numbers }) => !numbers[0])) return null;
  const [sleeps = 0, crossingNs = 0, hookSeen] = head.numbers;
  const calls = rows.map(({ name, numbers }) =>
    call(name, 0, Object.fromEntries(FIELDS.map((field, index) => [field, numbers[index] ?? 0])))
  );
  return { source, sleeps, crossingNs, hookSeen: !!hookSeen, calls };
}
