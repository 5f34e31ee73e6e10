/** Instruction counts across CPUs, kernels and calls, each as one figure's title, bars and table. */
import { extent, greatest, sort } from 'd3-array';
import type { BarRow, Table } from '$lib/charts/types.ts';
import { inSentence, listed } from '$lib/domain/text/words.ts';
import { formatNumber, formatRatio } from '$lib/domain/text/units.ts';
import { CALLS, NULL_CALL } from '$lib/domain/trace/calls.ts';
import { describeCause } from '$lib/domain/trace/names.ts';
import type { TraceSummary } from '$lib/domain/trace/path.ts';
import { MAIN_CPU, MAIN_KERNEL, referenceCpu, traceId } from '$lib/domain/trace/set.ts';
import { sideBySideLink } from '$lib/figures/call-path/links.ts';
import { instructionCount } from '$lib/figures/call-path/outline.ts';

export interface Across {
  title: string;
  rows: BarRow[];
  table: Table;
}

interface Counted {
  trace: TraceSummary;
  label: string;
  note?: string;
  /** The id of the trace that its name lines it up with. */
  against?: string;
}

const addedTo = ({ causes }: TraceSummary) => causes.reduce((all, { added }) => all + added, 0);

function across(title: string, heading: string, counted: Counted[]): Across {
  const parts = ({ trace }: Counted) => [trace.instructions - addedTo(trace), addedTo(trace)];
  return {
    title,
    rows: counted.map((each) => {
      const { trace, label, note, against } = each;
      const [off = 0, added = 0] = parts(each);
      return {
        label,
        note,
        href: against && against !== trace.id ? sideBySideLink(trace.id, against) : undefined,
        text: formatNumber(off) + (added ? ` + ${formatNumber(added)}` : ''),
        segments: [
          { value: off, tone: 'kernel' },
          { value: added, tone: 'mitigation' }
        ]
      };
    }),
    table: {
      columns: [heading, 'With mitigations off', 'Added by mitigations', 'In all'],
      rows: counted.map((each) => [each.label, ...parts(each), each.trace.instructions])
    }
  };
}

const usual = { kernel: MAIN_KERNEL, cpu: MAIN_CPU, call: NULL_CALL, setting: 'default' } as const;

/** Those that are the usual trace but for this part. */
const varying = (index: TraceSummary[], part: 'cpu' | 'kernel' | 'call', setting = 'default') =>
  index.filter((its) => its.id === traceId({ ...usual, [part]: its[part], setting } as typeof its));

export function acrossCpus(index: TraceSummary[]): Across {
  const traces = varying(index, 'cpu');
  const [least = 0, most = 0] = extent(traces, addedTo);
  return across(
    `Mitigations add ${least} to ${instructionCount(most)} to a null call, depending on the CPU`,
    'CPU',
    traces.map((trace) => ({
      trace,
      label: referenceCpu(trace.cpu).name,
      note: listed(trace.causes.map(({ cause }) => inSentence(describeCause(cause).name))),
      against: traceId({ ...trace, setting: 'off' })
    }))
  );
}

/** With mitigations off, where the emulated CPU makes no difference. */
export function acrossKernels(index: TraceSummary[]): Across {
  const traces = varying(index, 'kernel', 'off');
  const [from = 0, to = 0] = [traces[0]?.instructions, traces.at(-1)?.instructions];
  return across(
    `From the oldest kernel to the newest, the null call went from ${from} to ${instructionCount(to)}`,
    'Kernel',
    traces.map((trace, place) => ({
      trace,
      label: `Linux ${trace.kernel}`,
      against: traces[place - 1]?.id
    }))
  );
}

export function acrossCalls(index: TraceSummary[]): Across {
  const traces = sort(varying(index, 'call'), ({ instructions }) => instructions);
  const floor = traces.find(({ call }) => call === NULL_CALL);
  const longest = greatest(traces, ({ instructions }) => instructions);
  return across(
    floor && longest
      ? `The longest, ${CALLS[longest.call].name}, runs ${formatRatio(longest.instructions / floor.instructions)} as many instructions as the null call`
      : 'The instructions that each call runs',
    'Call',
    traces.map((trace) => ({
      trace,
      label: CALLS[trace.call].name,
      note: CALLS[trace.call].does,
      against: floor?.id
    }))
  );
}
