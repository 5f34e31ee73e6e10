import { max } from 'd3-array';
import type { PublishedFigure } from '../../cost/published.ts';
import { countsInCrowd, crowdKeys } from '../crowd.ts';
import { comparableAcrossMethods } from '../../result/methods.ts';
import { withCauses } from '../explained.ts';
import { DOUBTS, summariseAll, type Doubt, type Summary } from '../summary.ts';
import type { Reference } from '../../cost/reference.ts';
import { kernelSeries } from '../../machine/versions.ts';
import { mitigationsNamed } from '../../machine/mitigations.ts';
import { exposureNote } from '../../machine/exposure-words.ts';
import type { Exposure } from '../../machine/mitigations-exposure.ts';
import type { Run } from '../../result/schema.ts';
import { UNKNOWN, type Dimension } from './dimensions.ts';

/** Where a published figure comes from. It is never shown without this. */
export interface Provenance {
  title: string;
  url: string;
  call: string;
  /** Whether the call does more than a null call. */
  heavier: boolean;
  /** The mitigation setting, in the source's own words. */
  mitigations: string;
  /** Whether the source says that mitigations were on; null if it does not say. */
  mitigated: boolean | null;
  /** Why we doubt the figure, if we do. */
  disputed: string | null;
  /** A remark on this figure. `caveats` apply to the whole source. */
  note: string | null;
  caveats: string[];
  cpuYear: number | null;
  soldAs: PublishedFigure['sold_as'];
}

/** A run or a published figure, as the gallery filters, draws and lists it. */
export interface Entry extends Record<Dimension, string>, Exposure {
  id: string;
  source: 'measured' | 'published' | 'private';
  machine: string;
  name: string | null;
  /** The cloud's instance type. */
  instance: string | null;
  /** The CPU's model name. `core` names its row in the ranking. */
  cpu: string;
  microarchitecture: string;
  /** The kernel's full release; `kernel` is its series. */
  release: string;
  date: string;
  disturbed: boolean;
  doubt: Doubt | null;
  under: string | null;
  /** The measuring method's version; 0 for a published figure. */
  method: number;
  /** `crowdKeys` explains `kind` and `setting`, and `Summary` explains the next two. */
  kind: string;
  setting: string;
  departures: number;
  measured: number;
  /** Figures of one machine with the same conditions differ only in their kernel. */
  conditions: string;
  /** The null call's shares by cause. Read them with `sharesByKind`. */
  causes: string | null;
  mode: string;
  paired: boolean;
  /** Whether this very run is on the front page. */
  pinned: boolean;
  /** The chosen probe's cost. A published figure may have only one of the two. */
  ns: number | null;
  cycles: number | null;
  citation: Provenance | null;
  searchText: string;
}

/** Apple's chips are grouped by generation, such as "Apple M4", because a guest cannot see the core. */
export const coreOf = (cpu: string | null, microarchitecture: string | null): string =>
  cpu?.match(/^Apple M\d+/)?.[0] ?? microarchitecture ?? cpu ?? UNKNOWN;

export const isArm = (arch: string): boolean => /^(aarch64|arm)/.test(arch);

/** "PTI, VERW" for "pti verw". */
const runningNames = (ids: string): string =>
  mitigationsNamed(ids.split(' '))
    .map(({ name, short }) => short ?? name)
    .join(', ') || 'none';

export function withSearchText(entry: Omit<Entry, 'searchText'>): Entry {
  const { name, cpu, vendor, microarchitecture, arch, release, environment, citation } = entry;
  const words = [name, entry.instance, cpu, vendor, microarchitecture, arch, release, environment];
  words.push(isArm(arch) ? 'arm' : '', entry.mitigations, entry.running);
  if (citation) words.push(entry.study, citation.call, citation.mitigations);
  return Object.assign(entry, { searchText: words.join('\n').toLowerCase() });
}

export function runEntry(run: Summary, source: 'measured' | 'private' = 'measured'): Entry {
  // The fields are listed rather than spread, which is far quicker with ten thousand runs.
  const { kind, setting } = crowdKeys(run);
  const isCustom = run.mitigations === 'custom';
  return withSearchText({
    id: run.id,
    source,
    machine: run.machine,
    name: run.name,
    instance: run.instance,
    cpu: run.cpuName,
    vendor: run.vendor ?? UNKNOWN,
    microarchitecture: run.microarchitecture ?? UNKNOWN,
    core: coreOf(run.cpuName, run.microarchitecture),
    arch: run.arch ?? UNKNOWN,
    kernel: kernelSeries(run.kernel ?? UNKNOWN),
    release: run.kernel ?? UNKNOWN,
    mitigations: run.mitigations,
    environment: run.environment,
    running: run.mitigations === 'unknown' ? UNKNOWN : runningNames(run.running),
    unprotected: run.unprotected,
    avoidable: run.avoidable,
    wipes: run.wipes ?? UNKNOWN,
    study: '',
    date: run.date,
    disturbed: run.disturbed,
    doubt: run.doubt,
    under: run.under,
    method: run.method,
    kind,
    setting,
    departures: run.departures,
    measured: run.measured,
    conditions: run.conditions + run.mitigations + (isCustom ? run.protections : ''),
    causes: run.causes,
    mode: run.mode,
    paired: run.pair !== null,
    pinned: run.pinned === 'run',
    ns: run.ns,
    cycles: run.cycles,
    citation: null
  });
}

/** The reader's own runs, less those that the gallery already has. */
export function ownEntries(own: Run[], known: { id: string }[], reference: Reference): Entry[] {
  const knownIds = new Set(own.length ? known.map(({ id }) => id) : []);
  const runs = own.filter(({ id }) => !knownIds.has(id));
  return withCauses(summariseAll(runs), runs, reference).map((row) => runEntry(row, 'private'));
}

export const allEntries = (own: Run[], index: Summary[], reference: Reference): Entry[] => [
  ...ownEntries(own, index, reference),
  ...index.map((summary) => runEntry(summary))
];

/**
 * The entries that have another probe, with its cost in place of the headline's. Where a newer
 * method moved that probe's figure, the older runs are set aside.
 */
export function withCosts(
  entries: Entry[],
  costOf: (id: string) => { ns: number; cycles: number | null } | undefined,
  probe: string
): Entry[] {
  const timed: Entry[] = [];
  for (const entry of entries) {
    const cost = costOf(entry.id);
    if (cost) timed.push({ ...entry, ns: cost.ns, cycles: cost.cycles, causes: null });
  }
  const counted = timed.filter((entry) => entry.source === 'measured' && countsInCrowd(entry));
  const newest = max(counted, ({ method }) => method);
  for (const entry of timed) {
    if (newest && !comparableAcrossMethods(probe, [entry.method, newest])) entry.doubt ??= 'method';
  }
  return timed;
}

/** A cloud calls every generation "AMD EPYC" or "Intel Xeon", so such a name gets its core too. */
export function entryTitle({ name, cpu, core }: Entry): string {
  if (cpu === UNKNOWN) return name ?? 'CPU not stated';
  return name ?? (/\d/.test(cpu) || cpu.includes(core) ? cpu : `${cpu}, ${core}`);
}

/** Which mitigations a run's call passes through, and whether it lacks one or has one too many. */
export function mitigationsNote(entry: Entry): string {
  const { running, avoidable, mitigations } = entry;
  if (mitigations === 'off') return 'mitigations off';
  // The note on a guest names its mitigation already.
  const names = running === 'none' ? 'no mitigation adds a step' : running !== avoidable && running;
  return [names, exposureNote(entry)].filter(Boolean).join(' · ');
}

/** Why a run enters no statistic, in a few words. */
export function whySetAside({ under, disturbed, doubt }: Entry): string | null {
  if (under) return under === 'nothing' ? 'a baseline for containers' : `under ${under}`;
  return disturbed ? 'disturbed' : doubt && DOUBTS[doubt];
}

export const caveatsOf = ({ disputed, note, caveats }: Provenance): string =>
  [disputed && !note?.includes(disputed) ? `Disputed. ${disputed}` : [], note ?? [], caveats]
    .flat()
    .join(' ');
