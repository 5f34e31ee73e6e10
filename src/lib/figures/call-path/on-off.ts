/** One call with mitigations on and off: where they stand, and what each adds. */
import { inSentence, listed } from '$lib/domain/text/lists.ts';
import { MITIGATIONS, type Mitigation } from '$lib/domain/machine/mitigations-catalogue.ts';
import { isActive } from '$lib/domain/machine/mitigations.ts';
import { formatNumber } from '$lib/domain/text/units.ts';
import type { Table } from '$lib/charts/types.ts';
import type { MachineFacts } from '$lib/domain/result/machine-schema.ts';
import type { Aligned } from '$lib/domain/trace/align.ts';
import { describeCause } from '$lib/domain/trace/names.ts';
import type { CauseCount, Path, TraceSummary } from '$lib/domain/trace/path.ts';
import { referenceCpu } from '$lib/domain/trace/set.ts';
import { placeMark, type Label, type Placed, type Rows } from './picture.ts';
import { instructionCount } from './words.ts';

/** At 0 the path with mitigations off, at 1 with them on, and between, the one growing into the other. */
export function blend(
  on: Path,
  off: Path,
  aligned: Aligned[],
  rows: Rows,
  share: number
): Placed[] {
  let from = 0;
  return aligned.flatMap(([inOn, inOff]) => {
    const width = inOn === null ? 1 - share : inOff === null ? share : 1;
    from += width;
    if (width === 0) return [];
    return placeMark(inOn === null ? off : on, inOn ?? inOff, rows, from - width, width);
  });
}

export const causesOf = ({ causes }: TraceSummary): CauseCount[] =>
  causes.filter(({ instructions }) => instructions > 0);

export const timesText = (times: number): string =>
  ['', 'once', 'twice'][times] || `${formatNumber(times)} times`;

export const causeLabels = (on: Path): Label[] =>
  causesOf(on).map(({ cause, instructions }) => ({
    name: inSentence(describeCause(cause).name),
    count: formatNumber(instructions),
    tone: 'mitigation',
    names: (mark) => mark.cause === cause
  }));

export function onOffTitle(on: TraceSummary, off: TraceSummary): string {
  const [cpu, added] = [referenceCpu(on.cpu).name, on.instructions - off.instructions];
  const names = causesOf(on)
    .filter(({ cause }) => cause !== 'unattributed')
    .map(({ cause }) => inSentence(describeCause(cause).name));
  const change = added > 0 ? `add ${instructionCount(added)} to` : 'add nothing to';
  const which = names.length > 0 ? `: ${listed(names)}` : '';
  return `On ${cpu}, mitigations ${change} a call of ${formatNumber(off.instructions)}${which}`;
}

export const mitigationOf = (cause: string): Mitigation | undefined =>
  MITIGATIONS.find(({ id }) => id === cause);

export const bootSwitch = ({ switches }: Mitigation): string =>
  Object.values(switches)
    .flatMap((all) => all.slice(0, 1))
    .join(' ');

export function activityOf(mitigation: Mitigation, facts: MachineFacts): string {
  const active = isActive(mitigation, facts);
  return active === null ? 'unknown' : active ? 'active' : 'not active';
}

/** Every defence of the traced architecture and of this machine, whether or not the trace has it. */
export function mitigationTable(on: Path, facts: MachineFacts): Table {
  const arch = on.recorded.arch === 'aarch64' ? 'arm64' : 'x86';
  const catalogue: readonly Mitigation[] = MITIGATIONS;
  const others = causesOf(on)
    .filter(({ cause }) => !mitigationOf(cause))
    .map(({ cause, instructions, added, times }) => [
      describeCause(cause).name,
      instructions,
      added,
      times,
      '',
      '',
      ''
    ]);
  return {
    columns: [
      'Mitigation',
      'Instructions',
      'Net',
      'Times',
      'Against',
      'Boot switch',
      'On this machine'
    ],
    rows: catalogue
      .filter((each) => (each.arch === arch && !each.rare) || isActive(each, facts))
      .map((each) => {
        const count = on.causes.find(({ cause }) => cause === each.id);
        const counts = [count?.instructions ?? '–', count?.added ?? '–', count?.times ?? '–'];
        return [each.name, ...counts, each.against, bootSwitch(each), activityOf(each, facts)];
      })
      .concat(others)
  };
}
