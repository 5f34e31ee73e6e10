/** Each operation's number to carry away, by the rule of the explainer's headline. */
import { median, sort } from 'd3-array';
import { logAxisAround } from '$lib/charts/axes.ts';
import type { Dot, StripRow, Table } from '$lib/charts/types.ts';
import { isShared } from '$lib/data/own-runs.svelte.ts';
import { typicalNs, typicalRuns } from '$lib/domain/crowd/typical-call.ts';
import { describeMachine } from '$lib/domain/machine/machine.ts';
import type { Run } from '$lib/domain/result/schema.ts';
import { inSentence, listed } from '$lib/domain/text/words.ts';
import { formatTime } from '$lib/domain/text/units.ts';
import type { View } from '../chosen/view.ts';
import { OPERATIONS, type Operation, type OperationId } from '$lib/domain/cost/operations.ts';

export interface Price extends Operation, StripRow {
  id: OperationId;
  note: string;
  ns: number;
  text: string;
  /** The runs that `ns` comes from. */
  runs: Run[];
}

export const nsOf = ({ result }: Run, id: OperationId): number => result.probes[id]?.ns ?? 0;

export function nameOf({ id, result }: Run, view: View): string {
  if (view.isOwn && id === view.run.id)
    return isShared(id) ? 'The sender’s machine' : 'This machine';
  const { microarchitecture, cpuName } = describeMachine(result.machine);
  return microarchitecture ?? cpuName;
}

const middleOf = (runs: Run[], id: OperationId) => median(runs, (run) => nsOf(run, id)) ?? 0;

/** The filled dot is always the number that is written beside it. */
export const NUMBER: Dot = { shape: 'round', tone: 'ink' };

export function dotOf(run: Run, view: View): Dot {
  if (run !== view.run) return { shape: 'ring', tone: 'neutral' };
  return view.isOwn ? NUMBER : { shape: 'ring', tone: 'series-1' };
}

function priceOf(view: View, id: OperationId): Price | [] {
  const { run, isOwn, overview } = view;
  const typicalPrice = isOwn && nsOf(run, id) ? null : typicalNs(overview.cpus, id);
  const ns = typicalPrice ?? nsOf(run, id);
  if (!ns) return [];
  const runs = typicalPrice ? typicalRuns(overview.cpus, id) : [run];
  const [first = run] = runs;
  // One CPU may be twice as slow as the median, so its number must not pass for that.
  const isAlone = runs.length === 1 && view.rows.length > 1 && !(isOwn && first === run);
  const isBorrowed = isOwn && typicalPrice;
  return {
    ...OPERATIONS[id],
    id,
    ns,
    runs,
    text: formatTime(ns),
    remark: isAlone ? `${nameOf(first, view)} only` : isBorrowed ? 'gallery' : null,
    emphasis: !isBorrowed,
    dots: [
      ...sort(view.rows, (each) => each === run)
        .filter((each) => nsOf(each, id))
        .map((each) => ({
          ...dotOf(each, view),
          value: nsOf(each, id),
          tip: `${nameOf(each, view)}: ${formatTime(nsOf(each, id))}`
        })),
      ...(isOwn ? [] : [{ ...NUMBER, value: middleOf(runs, id) }])
    ]
  };
}

/** Cheapest first, and the reader's own before the gallery's. What no run has measured is left out. */
export const pricesOf = (view: View, ids: OperationId[]): Price[] =>
  sort(
    ids.flatMap((id) => priceOf(view, id)),
    ({ emphasis }) => !emphasis,
    ({ ns }) => ns,
    ({ id, runs }) => middleOf(runs, id)
  );

export const axisOf = (prices: Price[]) =>
  logAxisAround(
    prices.flatMap(({ dots = [] }) => dots.map(({ value }) => value)),
    { format: formatTime }
  );

const IN_A_TITLE: [OperationId, string][] = [
  ['file_read_sequential', 'a cached file read'],
  ['context_switch', 'a context switch'],
  ['getppid_libc', 'a null call'],
  ['function_call', 'a function call']
];

/** Of the reader's run, it names only what that run measured. */
export function findingOf(view: View, prices: Price[]): string {
  const [first, second] = IN_A_TITLE.flatMap(([wanted, words]) => {
    const price = prices.find(({ id, emphasis }) => id === wanted && emphasis);
    return price ? { words, time: price.text } : [];
  });
  const start = view.isOwn
    ? `On ${inSentence(nameOf(view.run, view))} ${first?.words} takes`
    : `${first?.words.replace('a', 'A')} takes about`;
  return `${start} ${first?.time}${second ? `, and ${second.words} ${second.time}` : ''}`;
}

/** Where the numbers that have no remark come from. */
export function originOf(view: View): string {
  const typical = view.isOwn ? [] : typicalRuns(view.overview.cpus);
  if (typical.length > 1)
    return `Median of ${listed(typical.map((run) => nameOf(run, view)))}, rounded`;
  const [run = view.run] = typical;
  return nameOf(run, view) + (run.result.quality.disturbed ? ', in a disturbed run' : '');
}

export const machinesTable = (view: View, prices: Price[]): Table => ({
  columns: ['Operation', ...view.rows.map((run) => nameOf(run, view))],
  rows: prices.map(({ id, label }) => [
    label,
    ...view.rows.map((run) => (nsOf(run, id) ? formatTime(nsOf(run, id)) : '–'))
  ])
});
