/** Measured and published pairs as rows that share one thing, the ratio. */
import { describeMachine } from '$lib/domain/machine/machine.ts';
import { whatWasSwitched, type Pair } from '$lib/domain/crowd/pairs.ts';
import { citationLabel, type PublishedPair } from '$lib/domain/cost/published.ts';
import { formatCost, formatNumber, formatRatio, type TimeUnit } from '$lib/domain/text/units.ts';
import type { Table } from '../../charts/types.ts';
import { headlineOf } from '$lib/domain/result/headline.ts';
import { cpuLabel } from '../machine-label.ts';

export interface RatioRow {
  key: string;
  cpu: string;
  switched: string;
  obtained: string;
  on: number;
  off: number;
  unit: TimeUnit;
  ratio: number;
  disputed: string | null;
  featured: boolean;
  /** One of these two. */
  measured?: Pair;
  cited?: { label: string; url: string; about: string };
}

export function measuredRow(pair: Pair): RatioRow {
  const [on, off] = [pair.on.result, pair.off.result];
  return {
    key: pair.on.id,
    cpu: cpuLabel(describeMachine(on.machine)),
    switched: whatWasSwitched(on, off),
    obtained: on.run.guest ? 'a guest booted both ways' : 'rebooted',
    on: headlineOf(on).ns,
    off: headlineOf(off).ns,
    unit: 'ns',
    ratio: headlineOf(on).ns / headlineOf(off).ns,
    disputed: null,
    featured: true,
    measured: pair
  };
}

export function publishedRow({ on, off, source, ...pair }: PublishedPair): RatioRow {
  const name = on.cpu ?? 'CPU not stated';
  const core = on.microarchitecture;
  return {
    ...pair,
    cpu: core && !name.includes(core) ? `${name} (${core})` : name,
    on: on.value,
    off: off.value,
    unit: on.unit,
    cited: {
      label: citationLabel(source),
      url: source.url,
      about: [`${source.title}.`, on.note, ...source.caveats].filter(Boolean).join(' ')
    }
  };
}

/** From the least slowed to the most, with the disputed ones last. */
export const inOrder = (rows: RatioRow[]): RatioRow[] =>
  rows.toSorted((a, b) => Number(!!a.disputed) - Number(!!b.disputed) || a.ratio - b.ratio);

export const offToOn = ({ on, off, unit }: RatioRow): string =>
  `${unit === 'ns' && on >= 1000 ? formatCost(off, unit) : formatNumber(off)} to ${formatCost(on, unit)}`;

export const ratioTable = (rows: RatioRow[]): Table => ({
  columns: ['CPU', 'Switched', 'Off', 'On', 'Ratio', 'Source'],
  rows: rows.map((row) => [
    row.cpu,
    row.switched,
    formatCost(row.off, row.unit),
    formatCost(row.on, row.unit),
    formatRatio(row.ratio),
    `${row.cited?.label ?? 'measured'}: ${row.obtained}${row.disputed ? ' (disputed)' : ''}`
  ])
});
