/** Where each mitigation sits along a syscall, in the entry code's order. Not to scale. */
import { MITIGATIONS, type Mitigation } from '../../analysis/mitigations-catalogue.ts';
import { isActive } from '../../analysis/mitigations.ts';
import type { Table } from '../../charts/types.ts';
import type { MachineFacts } from '../../result/machine-schema.ts';

/** Percentages of the path's width at which the call leaves, arrives, turns back and is back. */
export const TURNS = [4, 35, 65, 96] as const;

export interface PathRow {
  mitigation: Mitigation;
  active: boolean | null;
  /** Single steps on the way in or out. */
  stops: number[];
  /** Whether it is spread through the kernel's own code. */
  throughout: boolean;
}

export function pathRows(arch: Mitigation['arch'], facts: MachineFacts): PathRow[] {
  const catalogue: readonly Mitigation[] = MITIGATIONS;
  return catalogue
    .filter((mitigation) => mitigation.arch === arch)
    .map((mitigation) => ({
      mitigation,
      active: isActive(mitigation, facts),
      stops: mitigation.stops ?? [],
      throughout: mitigation.where.includes('handler')
    }))
    .filter(({ mitigation, active }) => active || !mitigation.rare);
}

/** How far into the kernel the path is at `x`, from 0 to 100. */
export function depthAt(x: number): number {
  const [leave, arrive, turn, back] = TURNS;
  const along = Math.min((x - leave) / (arrive - leave), (back - x) / (back - turn));
  return 50 - 50 * Math.cos(Math.PI * Math.max(0, Math.min(1, along)));
}

/** SVG points for the stretch of the path between two whole percentages. */
export const stretch = (from: number, to: number): string =>
  Array.from(
    { length: to - from + 1 },
    (_, i) => `${from + i},${depthAt(from + i).toFixed(1)}`
  ).join(' ');

export function activityOf({ active }: PathRow): string {
  if (active === null) return 'unknown';
  return active ? 'active' : 'not active';
}

const PLACES = { 'way-in': 'way in', handler: 'kernel', 'way-out': 'way out' };

export const pathTable = (rows: PathRow[]): Table => ({
  columns: ['Mitigation', 'Against', 'Where', 'Boot switch', 'On this machine'],
  rows: rows.map((row) => {
    const { name, against, where, switches } = row.mitigation;
    const bootSwitch = Object.values(switches)
      .flatMap((all) => all.slice(0, 1))
      .join(' ');
    const places = where.map((place) => PLACES[place]).join(', ') || 'at boot';
    return [name, against, places, bootSwitch, activityOf(row)];
  })
});
