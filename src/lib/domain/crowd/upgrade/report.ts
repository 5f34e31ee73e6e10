/** A comparison as paragraphs and tables, for a terminal or in Markdown. */
import { greatest, least } from 'd3-array';
import type { Change } from '../../cost/change.ts';
import { EVERYDAY } from '../../cost/operations.ts';
import { capitalised, listed } from '../../text/words.ts';
import { escaped, markdownTable, type Table } from '../../text/markdown.ts';
import { probeLabel } from '../../result/probes.ts';
import { formatCost, formatCount, formatNumber, formatTime } from '../../text/units.ts';
import { groupProbes } from '../../result/probe-groups.ts';
import type { Comparison, MachineComparison } from './regression.ts';
import {
  changeWords,
  coverageWords,
  pricedAs,
  signedTime,
  type WorkloadChange
} from './workload.ts';

type Block = string | Table;

const percent = (ratio: number) =>
  `${ratio < 0.9995 ? '-' : '+'}${Math.abs(100 * (ratio - 1)).toFixed(1)}%`;
const interval = ({ low, high }: Change) => `${percent(low)} to ${percent(high)}`;

const MOST_CALLS = 10;

function finding({ headline, workload, probes, failed }: MachineComparison): string {
  if (workload)
    return `the workload's ${changeWords(workload)}, or ${signedTime(workload.changeNs)}`;
  if (!headline) return 'no runs can be compared';
  const worst = greatest(
    probes.filter(({ probe }) => failed.includes(probe)),
    (each) => each.ratio
  );
  const change = worst ?? headline;
  const name = change === headline ? 'a null call' : `“${probeLabel(change.probe)}”`;
  const others = failed.length > 1 ? `, the worst of ${failed.length} operations that fail` : '';
  return `${name} changed by ${percent(change.ratio)} in ${change.unit === 'ns' ? 'time' : 'cycles'} (${interval(change)})${others}`;
}

function probeTable(changes: Change[]): Table {
  const rows = groupProbes(changes.map(({ probe }) => probe))
    .flatMap(({ ids }) => ids.flatMap((id) => changes.find(({ probe }) => probe === id) ?? []))
    .map((change) => [
      probeLabel(change.probe),
      formatCost(change.before, change.unit),
      formatCost(change.after, change.unit),
      percent(change.ratio),
      interval(change),
      change.verdict === 'same' ? '≈' : change.verdict
    ]);
  return {
    rows: [['operation', 'before', 'after', 'change', 'interval', ''], ...rows],
    numeric: 4
  };
}

function callTable({ calls }: WorkloadChange): Table {
  const rows = calls
    .slice(0, MOST_CALLS)
    .map((call) => [
      call.target ? `${call.name} (${call.target})` : call.name,
      formatCount(call.count),
      formatTime(call.beforeNs),
      signedTime(call.changeNs),
      pricedAs(call)
    ]);
  return { rows: [['call', 'count', 'before', 'change', 'priced as'], ...rows], numeric: 3 };
}

function details(machine: MachineComparison, isShown: (change: Change) => boolean): Block[] {
  const { name, runs, clockGhz, differences, workload } = machine;
  const leftOut = runs.disturbed ? `, ${runs.disturbed} disturbed and left out` : '';
  const clock = clockGhz
    ? ` The core's clock went from ${formatNumber(clockGhz.before)} to ${formatNumber(clockGhz.after)} GHz.`
    : '';
  const facts = differences.map(({ fact, before, after }) => [fact, before, after]);
  return [
    `${name}. Runs: ${runs.before} before, ${runs.after} after${leftOut}.${clock}`,
    ...(workload ? [callTable(workload), coverageWords(workload.coverage)] : []),
    probeTable(machine.probes.filter(isShown)),
    facts.length
      ? { rows: [['what differs', 'before', 'after'], ...facts], numeric: 0 }
      : 'The machine reports the same facts on both sides.'
  ];
}

function notes({ machines, matchedBy, unmatched, nullCallOnly }: Comparison): string[] {
  const fewest = least(machines, ({ judged }) => judged.length || undefined)?.judged.length ?? 0;
  return [
    matchedBy !== 'machine' &&
      (machines.length
        ? `No machine id is on both sides, so runs were ${matchedBy ? `matched by ${matchedBy}` : 'compared as given'}. Different hosts differ more than the intervals allow for.`
        : 'No machine has runs on both sides. Give each host the same --label before and after.'),
    unmatched.length > 0 &&
      `Left out: ${listed(unmatched.map(({ name, side }) => `${name} (only ${side})`))}.`,
    !nullCallOnly &&
      fewest > 0 &&
      fewest < EVERYDAY.size &&
      `Only ${fewest} of the ${EVERYDAY.size} everyday operations were measured on both sides, and judged. This version of syscost measures them all, unless it is given --quick.`,
    machines.some(({ headline }) => headline) &&
      'The intervals hold together 19 times in 20. One that includes zero is no evidence of a change.'
  ].filter((note) => note !== false);
}

function blocks(comparison: Comparison, everyProbe: boolean): Block[] {
  const { verdict, failAbovePercent, machines } = comparison;
  const limit =
    failAbovePercent && verdict !== 'cannot tell' ? ` by more than ${failAbovePercent}%` : '';
  const opening = capitalised(verdict) + limit;
  const said = (each: MachineComparison) => `${finding(each)}. ${each.reason ?? ''}`.trim();
  const alike = machines.filter((each) => each.verdict === verdict).length;
  const only = machines.length === 1 && machines[0];
  const rows = machines.map((each) => [each.name, each.verdict, said(each)]);
  const answer = only
    ? [`${opening}: ${said(only)}`]
    : [
        machines.length ? `${opening} on ${alike} of ${machines.length} machines.` : `${opening}.`,
        { rows: [['machine', 'verdict', 'why'], ...rows], numeric: 0 }
      ];
  // Among several machines, the operations that did not change would bury those that did.
  const isShown = (machine: MachineComparison) => (change: Change) =>
    everyProbe || (machine.judged.includes(change.probe) && (!!only || change.verdict !== 'same'));
  return [
    ...answer,
    ...machines.flatMap((machine) => details(machine, isShown(machine))),
    ...notes(comparison)
  ].filter((block) => typeof block === 'string' || block.rows.length > 1);
}

function aligned({ rows, numeric }: Table): string[][] {
  const width = (column: number) => Math.max(...rows.map((row) => row[column]?.length ?? 0));
  return rows.map((row) =>
    row.map((cell, column) =>
      column > 0 && column <= numeric ? cell.padStart(width(column)) : cell.padEnd(width(column))
    )
  );
}

const textTable = (table: Table) =>
  aligned(table)
    .map((row) => row.join('  ').trimEnd())
    .join('\n');

export function report(
  comparison: Comparison,
  format: 'text' | 'markdown',
  everyProbe = false
): string {
  const [paragraph, table] = format === 'text' ? [String, textTable] : [escaped, markdownTable];
  return blocks(comparison, everyProbe)
    .map((block) => (typeof block === 'string' ? paragraph(block) : table(block)))
    .join('\n\n')
    .replaceAll('\u00a0', ' ');
}
