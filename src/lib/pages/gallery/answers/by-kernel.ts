/** The second answer: a line for each machine that was measured on several kernels. */
import { groups, sort } from 'd3-array';
import { ENOUGH_MACHINES, isOff, oneRunPerMachine } from '$lib/domain/crowd/crowd.ts';
import { isReallyMore } from '$lib/domain/cost/difference.ts';
import { listed } from '$lib/domain/text/lists.ts';
import { formatNumber } from '$lib/domain/text/units.ts';
import { compareVersions } from '$lib/domain/machine/versions.ts';
import { UNKNOWN } from '$lib/domain/crowd/listing/dimensions.ts';
import { entryTitle, type Entry } from '$lib/domain/crowd/listing/entries.ts';
import { laneOf } from '$lib/domain/crowd/listing/groups.ts';
import { counted } from '$lib/domain/crowd/words.ts';

const MOST_MEASURED = 6;
const MOST_PUBLISHED = 8;
const MOST_FROM_A_SOURCE = 3;
const MOST_POINTS = 24;

export interface KernelLine {
  name: string;
  note: string;
  /** The source of a published line. */
  cited: { label: string; url: string } | null;
  /** Oldest kernel first. */
  points: { kernel: string; ns: number }[];
  /** The newest kernel's cost over the oldest's. */
  ratio: number;
}

export interface KernelAnswer {
  title: string;
  measured: KernelLine[];
  published: KernelLine[];
}

/** A row a kernel series, for each machine that has several with all else the same. */
function seriesIn(entries: Entry[]): Entry[][] {
  const usable = entries.filter((entry) => entry.ns && /^\d/.test(entry.kernel) && !isOff(entry));
  return groups(usable, (entry) => entry.machine)
    .flatMap(([, runs]) => (runs.length > 1 ? groups(runs, (run) => run.variant) : []))
    .filter(([, runs]) => runs.some((run) => run.kernel !== runs[0]?.kernel))
    .map(([, runs]) =>
      groups(runs, (run) => run.kernel)
        .flatMap(([, same]) => oneRunPerMachine(same))
        .sort((a, b) => compareVersions(a.kernel, b.kernel))
        .slice(-MOST_POINTS)
    );
}

function lineOf(series: Entry[]): KernelLine {
  const last = series.at(-1) as Entry;
  const points = series.map(({ kernel, ns }) => ({ kernel, ns: ns as number }));
  const name = entryTitle(last);
  const core = last.microarchitecture;
  return {
    name,
    note: core === UNKNOWN || name.includes(core) ? '' : core,
    cited: last.citation && { label: last.study, url: last.citation.url },
    points,
    ratio: (last.ns as number) / (series[0]?.ns as number)
  };
}

/** The longest of each core, and only a few from any one source. */
function variedSeries(all: Entry[][]): Entry[][] {
  const cores = groups(all, (series) => series[0]?.kind).map(([, same]) => ({
    longest: sort(same, (series) => -series.length)[0] as Entry[],
    boards: same.length
  }));
  const best = sort(
    cores,
    ({ longest }) => -longest.length,
    ({ boards }) => -boards
  );
  return groups(best, ({ longest }) => longest[0]?.study)
    .flatMap(([, own]) => own.slice(0, MOST_FROM_A_SOURCE))
    .map(({ longest }) => longest)
    .slice(0, MOST_PUBLISHED);
}

function titleOf(lines: KernelLine[], basis: string): string {
  const dearer = lines.filter(({ ratio }) => isReallyMore(ratio)).length;
  const cheaper = lines.filter(({ ratio }) => isReallyMore(1 / ratio)).length;
  const outcomes = Object.entries({
    dearer,
    cheaper,
    'about the same': lines.length - dearer - cheaper
  }).filter(([, count]) => count > 0);
  const said = outcomes.map(
    ([how, count], at) =>
      `${how} on ${formatNumber(count)}${at ? '' : ` of ${counted(lines.length, `${basis} machine`)}`}`
  );
  const lead = dearer && cheaper ? 'It goes both ways: the' : 'The';
  return `${lead} newest kernel is ${listed(said)}`;
}

export function byKernel(entries: Entry[]): KernelAnswer | null {
  const inLane = (lane: string) => seriesIn(entries.filter((entry) => laneOf(entry) === lane));
  const measured = sort(inLane('measured'), (series) => -series.length).map(lineOf);
  const isEnough = measured.length >= ENOUGH_MACHINES;
  // Published lines give way as measured ones arrive.
  const published = variedSeries(inLane('published'))
    .slice(0, isEnough ? MOST_FROM_A_SOURCE : undefined)
    .map(lineOf);
  if (measured.length + published.length === 0) return null;
  return {
    title:
      isEnough || published.length === 0
        ? titleOf(measured, 'measured')
        : titleOf(published, 'published'),
    measured: measured.slice(0, MOST_MEASURED),
    published
  };
}
