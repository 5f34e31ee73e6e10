/** Everything the gallery shows for one state. It is plain and bounded, so it can be prerendered. */
import { isOff, onePerKind, oneRunPerMachine } from '$lib/domain/crowd/crowd.ts';
import { formatCost, formatNumber } from '$lib/domain/text/units.ts';
import { chartLane } from '../overview/chart.ts';
import type { Entry } from '$lib/domain/crowd/listing/entries.ts';
import { byKernel } from '../answers/by-kernel.ts';
import { byVendor } from '../answers/by-vendor.ts';
import { applyFilters } from './filters.ts';
import { findingOf } from '../overview/findings.ts';
import { groupsOf, laneOf, withoutOff, type Lane } from '$lib/domain/crowd/listing/groups.ts';
import { questionsFor } from './questions.ts';
import { sortEntries } from '../table/sorting.ts';
import { rankAmong } from '$lib/figures/standing/standing.ts';
import { DEFAULT_STATE, writeState, type GalleryState } from './state.ts';
import { costRange, counted } from '$lib/domain/crowd/words.ts';

const PAGE_SIZE = 20;
const MOST_PROBES = 200;
const MOST_REMEMBERED = 8;
const MOST_ROWS = 16;
const MOST_SIDE_ROWS = 6;
const MOST_ROWS_ON_REQUEST = 300;

/** Alike machines count once, unless the view is of one microarchitecture. */
function machinesIn(runs: Entry[]): Entry[] {
  const machines = oneRunPerMachine(runs);
  const isOneGroup = runs.every((run) => run.microarchitecture === runs[0]?.microarchitecture);
  return isOneGroup ? machines : onePerKind(machines);
}

/** Where the reader's own number falls: among machines, or failing that among published figures. */
function verdictOn(matching: Entry[], { mine, unit }: GalleryState): string | null {
  if (mine === null) return null;
  const inLane = (lane: Lane) => matching.filter((entry) => laneOf(entry) === lane);
  const costs = (entries: Entry[]) => entries.flatMap((entry) => entry[unit] ?? []);
  const machines = costs(machinesIn(withoutOff(inLane('measured'))));
  const ranked = rankAmong(mine, machines, unit);
  if (ranked) return `${formatCost(mine, unit)} ${ranked} in this view.`;

  const figures = costs(
    onePerKind(inLane('published').filter((entry) => entry.environment !== 'sandbox'))
  );
  const tooFew = `Too few machines are measured here to say what is normal (${machines.length}).`;
  if (figures.length === 0) return tooFew;
  const range = costRange({ min: Math.min(...figures), max: Math.max(...figures) }, unit, ' to ');
  const dearer = formatNumber(figures.filter((cost) => cost > mine).length);
  return `${formatCost(mine, unit)} is below ${dearer} of ${counted(figures.length, 'published figure')} (${range}). ${tooFew}`;
}

function chartOf(matching: Entry[], state: GalleryState) {
  const measured = groupsOf(matching, 'measured', state);
  // A sandbox's figure says nothing of its CPU or kernel, and would squeeze the rest of the axis.
  const wantsSandboxes =
    state.by === 'environment' ||
    state.environment.includes('sandbox') ||
    matching.every((entry) => entry.environment === 'sandbox');
  const drawable = wantsSandboxes
    ? matching
    : matching.filter((entry) => entry.environment !== 'sandbox');
  const groups = {
    private: groupsOf(matching, 'private', state),
    measured,
    aside: groupsOf(drawable, 'aside', state),
    published: groupsOf(drawable, 'published', state)
  };
  // Published figures give way as measurements arrive.
  const room = (lane: Lane) =>
    lane === 'measured' || lane === 'private'
      ? MOST_ROWS
      : Math.max(MOST_SIDE_ROWS, MOST_ROWS - measured.length * 2);
  const lanes = (Object.keys(groups) as Lane[])
    .map((lane) =>
      chartLane(lane, groups[lane], state.all ? MOST_ROWS_ON_REQUEST : room(lane), state)
    )
    .filter(({ rows }) => rows.length > 0);
  return {
    ...findingOf(groups, state),
    lanes,
    /** Runs with mitigations off that this grouping does not draw. */
    offRuns:
      state.by === 'mitigations' || measured.some(({ members }) => members.some(isOff))
        ? 0
        : matching.filter((entry) => laneOf(entry) === 'measured' && isOff(entry)).length,
    /** Published figures that exist only in the other unit. */
    inOtherUnit: matching.filter((entry) => entry[state.unit] === null).length
  };
}

const recentCharts = new WeakMap<Entry[], Map<string, ReturnType<typeof chartOf>>>();

/** The chart is most of a view's cost, and sorting, paging or undoing a filter needs no new one. */
function rememberedChart(entries: Entry[], matching: Entry[], state: GalleryState) {
  const key = writeState({ ...state, sort: 'cost', descending: false, page: 1, pick: [] });
  const recent = recentCharts.get(entries);
  const chart = recent?.get(key) ?? chartOf(matching, state);
  const others = [...(recent ?? [])].filter(([other]) => other !== key).slice(-MOST_REMEMBERED);
  recentCharts.set(entries, new Map([...others, [key, chart]]));
  return chart;
}

export function galleryView(entries: Entry[], state: GalleryState) {
  const { matching, facets, disturbedCount } = applyFilters(entries, state);
  const pages = Math.max(1, Math.ceil(matching.length / PAGE_SIZE));
  const page = Math.min(state.page, pages);
  const rows = sortEntries(matching, state).slice((page - 1) * PAGE_SIZE, page * PAGE_SIZE);
  return {
    chart: rememberedChart(entries, matching, state),
    verdict: verdictOn(matching, state),
    facets,
    disturbedCount,
    table: { rows, total: matching.length, page, pages }
  };
}

/** What is true of the whole gallery, whatever the filters. */
export function galleryFacts(entries: Entry[]) {
  const measured = entries.filter((entry) => entry.source === 'measured');
  return {
    runs: measured.length,
    machines: new Set(measured.map((entry) => entry.machine)).size,
    figures: entries.filter((entry) => entry.citation).length,
    questions: questionsFor(entries),
    answers: { vendors: byVendor(entries), kernels: byKernel(entries) }
  };
}

/** What is prerendered. */
export const firstView = (entries: Entry[], probes: string[]) => ({
  shown: { state: DEFAULT_STATE, view: galleryView(entries, DEFAULT_STATE) },
  facts: galleryFacts(entries),
  probes: probes.slice(0, MOST_PROBES)
});

export type GalleryView = ReturnType<typeof galleryView>;
export type FirstView = ReturnType<typeof firstView>;
