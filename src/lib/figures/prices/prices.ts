/** What each operation costs on the chosen machine, and what the time goes on. */
import { sort } from 'd3-array';
import type { Table } from '$lib/charts/types.ts';
import { isShared } from '$lib/data/own-runs.svelte.ts';
import { byOperation, type Divided } from '$lib/domain/cost/by-operation.ts';
import { shareIn } from '$lib/domain/cost/causes.ts';
import { OPERATIONS, type Operation, type OperationId } from '$lib/domain/cost/operations.ts';
import { rateToCare } from '$lib/domain/cost/rate.ts';
import { describeMachine } from '$lib/domain/machine/machine.ts';
import { headlineOf } from '$lib/domain/result/headline.ts';
import type { Run } from '$lib/domain/result/schema.ts';
import { formatCount, formatTime } from '$lib/domain/text/units.ts';
import { capitalised } from '$lib/domain/text/words.ts';
import type { View } from '../chosen/view.ts';
import { cpuOf } from '../cpu-of.ts';
import { machineLabel } from '../machine-label.ts';

export interface Price extends Operation {
  id: OperationId;
  ns: number;
  run: Run;
  /** Whether it comes from another run, because the chosen one did not time it. */
  isBorrowed: boolean;
  divided: Divided | null;
}

export const HEADINGS = {
  share: 'Mode switch and mitigations',
  rate: 'Per second at 1% of a core'
};

const nsOf = ({ result }: Run, id: OperationId): number => result.probes[id]?.ns ?? 0;

function priceOf({ run: chosen, overview, causes }: View, id: OperationId): Price | [] {
  const run = [chosen, overview.defaultRun, ...overview.cpus].find((it) => it && nsOf(it, id));
  if (!run) return [];
  const known = causes[run.id];
  const divided = known ? byOperation({ ...known, run }, id) : null;
  return {
    ...OPERATIONS[id],
    id,
    ns: nsOf(run, id),
    run,
    isBorrowed: run.id !== chosen.id,
    divided
  };
}

/** Cheapest first, with borrowed rows last. What no run has measured is left out. */
export const pricesOf = (view: View, ids: OperationId[]): Price[] =>
  sort(
    ids.flatMap((id) => priceOf(view, id)),
    ({ isBorrowed }) => isBorrowed,
    ({ ns }) => ns
  );

const whole = (share: number) => Math.round(100 * share);

/** The share of the mode switch and mitigations, or why the operation has none. */
export function shareText({ id, ns, run, calls, divided }: Price): {
  text: string;
  range?: string;
} {
  // With a clock source that user space cannot read, libc makes a system call after all.
  if (id === 'clock_gettime_vdso' && ns > headlineOf(run.result).ns) return { text: 'a call here' };
  if (!divided) return { text: typeof calls === 'string' ? calls : 'unknown' };
  const { share, low, high } = shareIn(
    divided,
    ({ kind }) => kind === 'switch' || kind === 'mitigation'
  );
  if (divided.isLowerBound) return { text: whole(low) ? `≥${whole(low)}%` : 'unknown' };
  if (whole(share) === 0) return { text: '<1%' };
  const text = `${whole(share)}%`;
  return whole(low) === whole(high) ? { text } : { text, range: `${whole(low)}–${whole(high)}%` };
}

/** A sentence for the calculator. It is empty where we cannot divide the operation. */
export function mitigationsSentence({ divided }: Price): string {
  if (!divided) return '';
  const { share, low, high } = shareIn(divided, ({ kind }) => kind === 'mitigation');
  if (divided.isLowerBound)
    return whole(low) ? `At least ${whole(low)}% of that goes on mitigations.` : '';
  if (share < 0.02) return 'Next to none of that goes on mitigations.';
  const range = whole(low) < whole(high) ? ` (${whole(low)} to ${whole(high)}%)` : '';
  return `About ${whole(share)}% of that${range} goes on mitigations.`;
}

export const rateText = ({ ns, waits }: Price): string =>
  waits ? 'waits' : formatCount(rateToCare(ns, 0.01));

const IN_A_TITLE: [OperationId, string][] = [
  ['file_read_sequential', 'a 4\u00a0KiB file read'],
  ['context_switch', 'a context switch through a pipe'],
  ['getppid_libc', 'a null call'],
  ['function_call', 'a function call']
];

/** It names only what the chosen run measured. */
export function findingOf({ run }: View): string {
  const [first, second] = IN_A_TITLE.filter(([id]) => nsOf(run, id)).map(([id, words]) => ({
    words,
    time: formatTime(nsOf(run, id))
  }));
  const rest = second ? `, and ${second.words} ${second.time}` : '';
  return `On ${cpuOf(run)} ${first?.words} takes ${first?.time}${rest}`;
}

/** Names the machine in full, because a printed or pasted list is read away from this browser. */
export function originOf({ id, result }: Run): string {
  const when = isShared(id) ? 'by the sender of this link' : `on ${result.run.date.slice(0, 10)}`;
  const doubt = result.quality.disturbed ? ', in a disturbed run' : '';
  return `${machineLabel(describeMachine(result.machine))}, measured ${when}${doubt}`;
}

export const machinesTable = ({ rows }: View, prices: Price[]): Table => ({
  columns: ['Operation', ...rows.map((run) => capitalised(cpuOf(run).replace(/^the /, '')))],
  rows: prices.map(({ id, label }) => [
    label,
    ...rows.map((run) => (nsOf(run, id) ? formatTime(nsOf(run, id)) : '–'))
  ])
});
