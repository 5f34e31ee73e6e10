import type { Segment, Table } from '$lib/charts/types.ts';
import { isShared } from '$lib/data/own-runs.svelte.ts';
import { resultLink } from '$lib/data/run-links.ts';
import { sharesByKind, type CauseKind } from '$lib/domain/cost/causes.ts';
import { isReallyDifferent } from '$lib/domain/cost/difference.ts';
import { UNKNOWN, valueLabel } from '$lib/domain/crowd/listing/dimensions.ts';
import { mitigationsNote, whySetAside, type Entry } from '$lib/domain/crowd/listing/entries.ts';
import type { Rank } from '$lib/domain/crowd/listing/ranking.ts';
import { exposureNote } from '$lib/domain/machine/exposure-words.ts';
import {
  costRange,
  counted,
  formatCost,
  formatShare,
  type TimeUnit
} from '$lib/domain/text/units.ts';
import { CAUSE_TONES } from '../breakdown/bars.ts';

type Part = Omit<Segment, 'value'> & { name: string };

export const PARTS: Record<CauseKind | 'cited' | 'whole', Part> = {
  switch: { name: 'mode switch', tone: CAUSE_TONES.switch },
  kernel: { name: 'kernel code', tone: CAUSE_TONES.kernel },
  mitigation: { name: 'mitigations', tone: CAUSE_TONES.mitigation },
  unexplained: { name: 'unexplained', tone: CAUSE_TONES.unexplained, hatched: true },
  whole: { name: 'measured', tone: 'neutral' },
  cited: { name: 'cited', tone: 'neutral', hollow: true }
};

function labelOf({ vendor, core, source, name, id }: Entry): string {
  if (source === 'private') return `${isShared(id) ? '' : 'Yours: '}${name ?? core}`;
  return vendor === UNKNOWN || core.includes(vendor) ? core : `${vendor} ${core}`;
}

function noteOf({ entry, count, min, max }: Rank, unit: TimeUnit): string {
  const { citation, running } = entry;
  const range = isReallyDifferent(max / min) ? `, ${costRange({ min, max }, unit)}` : '';
  return [
    citation && `cited: ${entry.study}${citation.mitigated === false ? ', no mitigations' : ''}`,
    entry.source === 'private' && entry.name && entry.core,
    citation?.soldAs,
    running !== UNKNOWN && mitigationsNote(entry),
    entry.environment === 'container' && 'in a container',
    whySetAside(entry),
    (citation ? range : count > 1) && counted(count, citation ? 'figure' : 'machine') + range
  ]
    .filter(Boolean)
    .join(' · ');
}

const segmentsOf = ({ entry, cost }: Rank) =>
  entry.causes
    ? sharesByKind(entry.causes).map(({ kind, share }) => ({ ...PARTS[kind], value: share * cost }))
    : [{ ...PARTS[entry.citation ? 'cited' : 'whole'], value: cost }];

export const rankRow = (rank: Rank, unit: TimeUnit) => ({
  label: labelOf(rank.entry),
  note: noteOf(rank, unit),
  href: rank.entry.citation?.url ?? resultLink(rank.entry.id),
  text: formatCost(rank.cost, unit),
  segments: segmentsOf(rank)
});

export const rankTable = (ranks: Rank[], unit: TimeUnit): Table => ({
  columns: [
    'CPU',
    'Model',
    'Kernel',
    'Environment',
    'Cost',
    'Mode switch',
    'Kernel code',
    'Mitigations',
    'Unexplained'
  ],
  rows: ranks.map(({ entry, cost }) => [
    labelOf(entry) + (entry.citation ? `, cited: ${entry.study}` : ''),
    [entry.cpu, entry.instance, exposureNote(entry)].filter(Boolean).join('; '),
    entry.kernel,
    valueLabel('environment', entry.environment),
    formatCost(cost, unit),
    ...(entry.causes
      ? sharesByKind(entry.causes).map(({ share }) => formatShare(share))
      : ['–', '–', '–', '–'])
  ])
});
