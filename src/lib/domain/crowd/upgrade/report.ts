/** A comparison as paragraphs and tables, for a terminal or in Markdown. */
import type { Change } from '../../cost/change.ts';
import { listed } from '../../text/words.ts';
import { escaped, markdownTable, type Table } from '../../text/markdown.ts';
import { probeLabel } from '../../result/probes.ts';
import { counted, formatCost, formatNumber, formatTime } from '../../text/units.ts';
import { groupProbes } from '../../result/probe-groups.ts';
import type { Comparison, MachineComparison } from './regression.ts';

type Block = string | Table;

const percent = (ratio: number) =>
  `${ratio < 0.9995 ? '-' : '+'}${Math.abs(100 * (ratio - 1)).toFixed(1)}%`;
const interval = ({ low, high }: Change) => `${percent(low)} to ${percent(high)}`;
const figures = (change: Change) => [
  formatCost(change.before, change.unit),
  formatCost(change.after, change.unit),
  percent(change.ratio),
  interval(change)
];
const FIGURES = ['before', 'after', 'change', 'interval'];

const runsOf = ({ runs }: MachineComparison) =>
  `${runs.before} before, ${runs.after} after${runs.disturbed ? `, ${runs.disturbed} disturbed and left out` : ''}`;

const clockChange = ({ clockGhz }: MachineComparison) =>
  clockGhz && `${formatNumber(clockGhz.before)} to ${formatNumber(clockGhz.after)} GHz`;

function answer({ verdict, failAbovePercent, machines }: Comparison): string {
  const [only] = machines;
  const limit = failAbovePercent ? ` by more than ${failAbovePercent}%` : '';
  const opening = {
    slower: `Slower${limit}`,
    'not slower': `Not slower${limit}`,
    'cannot tell': 'Cannot tell'
  }[verdict];
  if (!only)
    return `${opening}: no machine has runs on both sides. Give each host the same --label before and after.`;
  if (machines.length > 1)
    return `${opening} on ${machines.filter((each) => each.verdict === verdict).length} of ${counted(machines.length, 'machine')}.`;
  const { headline, reason } = only;
  const change =
    headline &&
    `: a null call changed by ${percent(headline.ratio)} in ${headline.unit} (${interval(headline)})`;
  return `${opening}${change ?? ''}. ${reason ?? ''}`.trim();
}

function probeTable(changes: Change[]): Table {
  const rows = groupProbes(changes.map(({ probe }) => probe))
    .flatMap(({ ids }) => ids.flatMap((id) => changes.find(({ probe }) => probe === id) ?? []))
    .map((change) => [
      probeLabel(change.probe),
      ...figures(change),
      change.verdict === 'same' ? '≈' : change.verdict
    ]);
  return { rows: [['probe', ...FIGURES, ''], ...rows], numeric: FIGURES.length };
}

const differenceTable = ({ differences }: MachineComparison): Table => ({
  rows: [
    ['what differs', 'before', 'after'],
    ...differences.map(({ fact, before, after }) => [fact, before, after])
  ],
  numeric: 0
});

function oneMachine(machine: MachineComparison): Block[] {
  const { headline, clockGhz } = machine;
  const clock =
    headline && clockGhz
      ? ` The core's clock went from ${clockChange(machine)}, and the call from ${formatTime(headline.before / clockGhz.before)} to ${formatTime(headline.after / clockGhz.after)}.`
      : '';
  return [
    `${machine.name}. Runs: ${runsOf(machine)}.${clock}`,
    machine.differences.length
      ? differenceTable(machine)
      : 'The machine reports the same facts on both sides.',
    probeTable(machine.probes)
  ];
}

function severalMachines(machines: MachineComparison[]): Block[] {
  const rows = machines.map((machine) => [
    machine.name,
    ...(machine.headline ? figures(machine.headline) : FIGURES.map(() => '')),
    clockChange(machine) ?? '',
    runsOf(machine),
    machine.verdict
  ]);
  const details = machines.flatMap((machine) => {
    const moved = machine.probes.filter(({ verdict }) => verdict !== 'same');
    return machine.reason || moved.length || machine.differences.length
      ? [
          `${machine.name}: ${machine.reason ?? `${counted(moved.length, 'probe')} changed.`}`,
          differenceTable(machine),
          probeTable(moved)
        ]
      : [];
  });
  return [
    { rows: [['machine', ...FIGURES, 'clock', 'runs', ''], ...rows], numeric: FIGURES.length },
    ...details
  ];
}

function blocks(comparison: Comparison): Block[] {
  const { machines, matchedBy, unmatched } = comparison;
  const [only, another] = machines;
  const notes = [
    only &&
      matchedBy !== 'machine' &&
      `No machine id is on both sides, so runs were ${matchedBy ? `matched by ${matchedBy}` : 'compared as given'}. Different hosts differ more than the intervals allow for.`,
    unmatched.length > 0 &&
      `Left out: ${listed(unmatched.map(({ name, side }) => `${name} (only ${side})`))}.`,
    machines.some(({ headline }) => headline) &&
      'All the intervals hold together 19 times in 20. One that includes 0% is no evidence of a change.'
  ];
  return [
    answer(comparison),
    ...(only && !another ? oneMachine(only) : severalMachines(machines)),
    ...notes.flatMap((note) => note || [])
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

export function report(comparison: Comparison, format: 'text' | 'markdown'): string {
  const [paragraph, table] = format === 'text' ? [String, textTable] : [escaped, markdownTable];
  return blocks(comparison)
    .map((block) => (typeof block === 'string' ? paragraph(block) : table(block)))
    .join('\n\n')
    .replaceAll('\u00a0', ' ');
}
