/** The kernels figure's small charts, one for each core, and what the traces add to them. */
import { sort } from 'd3-array';
import { isReallyDifferent } from '$lib/domain/cost/difference.ts';
import { setsOf } from '$lib/domain/crowd/crowd.ts';
import { linesOver, type KernelLine, type Upgrade } from '$lib/domain/crowd/listing/kernels.ts';
import { counted } from '$lib/domain/text/units.ts';
import { NULL_CALL } from '$lib/domain/trace/calls.ts';
import type { TraceSummary } from '$lib/domain/trace/path.ts';
import { REFERENCE_CPUS } from '$lib/domain/trace/set.ts';

const BASES = { private: ', yours', measured: '', published: ', cited' };

/** The reader's machines come first, then measured ones, and then the cores with most figures. */
export const panelsOf = (lines: KernelLine[], upgrade: Upgrade) =>
  sort(
    setsOf(lines, ({ source, core, unit }) => source + core + unit),
    ([line]) => Object.keys(BASES).indexOf(line?.source ?? ''),
    (same) => -same.flatMap(({ costs }) => Object.keys(costs)).length
  ).map((same) => {
    const { source, core, unit } = same[0] as KernelLine;
    const compared = linesOver(same, upgrade).length;
    const part = compared > 0 && compared < same.length ? `${compared} of ` : '';
    const note = `${part}${counted(same.length, 'machine')}${BASES[source]}, ${unit}`;
    return { key: source + core + unit, name: core, note, source, lines: same };
  });

/** The null call's instructions on each reference CPU that was traced on several kernels. */
export const tracedLines = (traces: TraceSummary[]) =>
  setsOf(
    traces.filter(({ call, setting }) => call === NULL_CALL && /^(default|off)$/.test(setting)),
    ({ cpu, setting }) => cpu + setting
  )
    .filter((same) => same.length > 1)
    .map((same) => ({
      cpu: REFERENCE_CPUS.find(({ id }) => id === same[0]?.cpu)?.name ?? '',
      isOff: same[0]?.setting === 'off',
      costs: Object.fromEntries(same.map(({ kernel, instructions }) => [kernel, instructions]))
    }));

export type TracedLine = ReturnType<typeof tracedLines>[number];

/** What the upgrade does to the path without mitigations. Null unless both kernels were traced. */
export function tracedReason(traced: TracedLine[], [from, to]: Upgrade): string | null {
  const { [from]: before, [to]: after } = traced.find(({ isOff }) => isOff)?.costs ?? {};
  if (!before || !after) return null;
  const way = after > before ? 'grew' : 'shrank';
  const change = isReallyDifferent(after / before) ? way : 'hardly changed';
  return `The path through the kernel ${change}: on x86-64, where we count it, a call went from ${before} instructions to ${after} with mitigations off.`;
}
