/** What a run joins or changes in a gallery. The form and the pull request both say this. */
import { median } from 'd3-array';
import type { Run } from '../result/schema.ts';
import { countsInCrowd, crowdKeys, crowdOf, isOff, oneRunPerMachine } from './crowd.ts';
import { chooseDefault } from './front-page.ts';
import { pairFor } from './sides.ts';
import { DOUBTS, related, summarise, type Summary } from './summary.ts';
import { formatNumber, formatTime } from '../text/units.ts';

export interface Effect {
  sentences: string[];
  /** The gallery's pair once the run is in, if the run is from one of its two boots. */
  pair: { on: Summary; off: Summary } | null;
  /** Whether it enters the statistics. */
  counted: boolean;
  /** Whether the gallery has it already. */
  known: boolean;
}

interface Change {
  own: Summary;
  before: Summary[];
  after: Summary[];
}

const some = (count: number, noun: string) =>
  count === 1 ? `one ${noun}` : `${formatNumber(count)} ${noun}s`;

function movement(from: number, to: number): string {
  const [before, after] = [formatTime(from), formatTime(to)];
  return before === after ? `stays at ${after}` : `moves from ${before} to ${after}`;
}

function whyLeftOut({ disturbed, doubt }: Summary): string {
  // Nothing in the files says which is the original, so the gallery may keep either.
  if (doubt === 'copy')
    return `It ${DOUBTS.copy}, so one of the two was edited. Only one will be counted, and it may be the edited one.`;
  const reason = disturbed ? 'was disturbed' : doubt ? DOUBTS[doubt] : 'ran in a sandbox';
  return `It ${reason}, so it is shown but enters no statistic.`;
}

function* onItsMachine({ own, before, after }: Change): Generator<string> {
  const { setting, kind } = crowdKeys(own);
  const runsOf = (rows: Summary[]) =>
    rows.filter((row) => row.machine === own.machine && countsInCrowd(row));
  const repeats = (rows: Summary[]) =>
    runsOf(rows).filter((row) => crowdKeys(row).setting === setting);
  const cost = (rows: Summary[]) => median(repeats(rows), (row) => row.ns) ?? own.ns;
  const [stood] = oneRunPerMachine(runsOf(before).filter((row) => !isOff(row)));
  const [stands] = oneRunPerMachine(runsOf(after).filter((row) => !isOff(row)));

  if (repeats(before).length > 0) {
    yield `It joins ${some(repeats(before).length, 'run')} of its machine in the same setting, whose median ${movement(cost(before), cost(after))}.`;
  } else if (before.some((row) => row.machine === own.machine)) {
    yield 'It adds a new setting to a machine that the gallery has.';
  } else {
    const [id = ''] = own.machine.split('-');
    yield before.some((row) => row.machine.startsWith(id))
      ? 'Its machine id is in the gallery with other hardware, so it counts as a new machine.'
      : 'It adds a new machine.';
    const alike = crowdOf(before).some((row) => crowdKeys(row).kind === kind);
    if (alike)
      yield 'The gallery has a machine with the same CPU, kernel, environment and mitigations. Across CPUs, they count as one.';
  }
  if (isOff(own)) yield 'It stands only for “mitigations off”, never for its machine or its CPU.';
  else if (stood && stands && crowdKeys(stands).setting !== setting)
    yield `The machine’s figure comes from another setting, and ${movement(stood.ns, stands.ns)}.`;
  else if (stood && stands && crowdKeys(stood).setting !== setting)
    yield `Its setting now stands for the machine, whose figure ${movement(stood.ns, stands.ns)}.`;
}

function onItsPair({ own, before }: Change, pair: NonNullable<Effect['pair']>): string {
  const costs = `${formatTime(pair.on.ns)} with mitigations and ${formatTime(pair.off.ns)} without`;
  if (pair.on.id !== own.id && pair.off.id !== own.id)
    return `Its machine’s pair is shown by two other runs: ${costs}.`;
  const partner = pair.on.id === own.id ? pair.off : pair.on;
  return pairFor(partner, before)
    ? `It becomes a side of its machine’s pair: ${costs}.`
    : `It completes a pair: ${costs}.`;
}

function* onTheCrowd({ own, before, after }: Change): Generator<string> {
  const [was, is] = [crowdOf(before), crowdOf(after)];
  const [from, to] = [was, is].map((crowd) => median(crowd, (machine) => machine.ns));
  if (from && to && is.length > 2 && formatTime(from) !== formatTime(to))
    yield `The median of all machines ${movement(from, to)}.`;
  const front = chooseDefault(after);
  if (front?.id === own.id) yield 'It becomes the front page’s run.';
  else if (front && front.machine !== chooseDefault(before)?.machine)
    yield `The front page’s machine becomes ${front.cpuName}, at ${formatTime(front.ns)}.`;
}

/** It works the gallery out with the run and without, so the two cannot disagree. */
export function effectOf(run: Run, gallery: Summary[]): Effect {
  const stored = gallery.find(({ id }) => id === run.id);
  const before = related(gallery.filter((row) => row !== stored));
  const after = related([...before, stored ?? summarise(run)]);
  const own = after.at(-1) as Summary;
  const change = { own, before, after };
  const counted = countsInCrowd(own);
  const pair = pairFor(own, after);
  const sentences = [
    ...(counted ? onItsMachine(change) : [whyLeftOut(own)]),
    ...(pair ? [onItsPair(change, pair)] : []),
    ...onTheCrowd(change)
  ];
  return { sentences, pair, counted, known: stored !== undefined };
}
