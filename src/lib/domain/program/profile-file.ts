/** The file that `syscost profile -o` writes. */
import { sort } from 'd3-array';
import * as v from 'valibot';
import { amount, count, fact, line, list } from '../result/fields.ts';
import { findObjects } from '../result/find-json.ts';
import { Unreadable } from '../result/problem.ts';
import { formatShare, formatTime } from '../text/units.ts';

import { call, PROFILE_SOURCES, type Advice, type CpuTime, type Program } from './program.ts';

const range = v.optional(v.tuple([count, v.nullable(count)]));

const schema = v.object({
  syscost_profile: v.literal(1),
  source: v.picklist(PROFILE_SOURCES),
  estimated: v.optional(v.boolean()),
  count_range: range,
  traced_share: v.optional(amount),
  // An exactly counted run has no times.
  wall_ns: v.optional(amount),
  cpu_ns: v.optional(amount),
  system_ns: v.optional(amount, 0),
  crossing_ns: amount,
  batching_saves_ns: amount,
  advice: line(64),
  findings: v.optional(
    list(
      v.object({
        finding: line(300),
        call: v.optional(line(64)),
        cure: line(300),
        saves_ns: v.optional(amount),
        saves: v.optional(v.picklist(['cpu', 'wall']))
      }),
      8
    )
  ),
  hook: fact(line(60)),
  notes: list(line(300), 32),
  calls: list(
    v.object({
      name: line(64),
      count,
      count_range: range,
      errors: count,
      empty: v.optional(count),
      typical_bytes: v.optional(count),
      descriptor: v.optional(line(32)),
      waiting_ns: v.optional(amount),
      total_ns: amount,
      batching_saves_ns: amount
    }),
    1024
  )
});

type File = v.InferOutput<typeof schema>;

export type ProgramReading =
  { program: Program; time?: CpuTime; advice: Advice[]; notes: string[] } | { problem: string };

function savingOf(file: File, ns: number | undefined, of: 'cpu' | 'wall' = 'cpu'): [string] | [] {
  if (!ns) return [];
  const [whole, name] = of === 'cpu' ? [file.cpu_ns, 'CPU time'] : [file.wall_ns, 'running time'];
  const share = whole ? `, ${formatShare(Math.min(1, ns / whole))} of its ${name}` : '';
  return [`That would save about ${formatTime(ns)}${share}.`];
}

function adviceIn(file: File): Advice[] {
  if (file.findings)
    return file.findings.map((its) => [
      its.finding,
      [its.call && `The call is “${its.call}”.`, its.cure].filter(Boolean).join(' '),
      ...savingOf(file, its.saves_ns, its.saves)
    ]);
  // The first profiles hold only their advice's id. Its words live in syscost alone.
  const savesNs = file.advice === 'batch' ? file.batching_saves_ns : 0;
  return [
    [`Its advice is “${file.advice}”.`, 'A new profile says more.', ...savingOf(file, savesNs)]
  ];
}

const boundsOf = ({ count_range: bounds }: Pick<File, 'count_range'>) =>
  bounds ? { low: Math.max(1, bounds[0]), high: bounds[1] ?? 0 } : {};

function estimateNote({ estimated, traced_share: share }: File): string[] {
  if (!estimated) return [];
  if (!share || share >= 1) return ['The counts are estimates.'];
  return [
    `Calls were traced for ${formatShare(share)} of its CPU time, and the rest are estimates.`
  ];
}

const AS_WRITTEN = 'Use the whole file, as syscost wrote it.';

function objectsIn(text: string): Record<string, unknown>[] {
  try {
    return findObjects(text).filter((object) => 'syscost_profile' in object);
  } catch (error) {
    if (error instanceof Unreadable) return [];
    throw error;
  }
}

/** The profile in a text, whatever surrounds it; or what is wrong. */
export function readProfile(text: string): ProgramReading {
  const [object, ...others] = objectsIn(text);
  if (!object) return { problem: `This profile is cut off or damaged. ${AS_WRITTEN}` };
  if (others.length > 0) return { problem: 'This holds several profiles. Give one at a time.' };
  if (Number(object.syscost_profile) > 1)
    return { problem: 'This profile is from a newer syscost than this copy of the site can read.' };
  const parsed = v.safeParse(schema, object);
  if (!parsed.success)
    return {
      problem: `This profile’s “${v.getDotPath(parsed.issues[0])}” is wrong. ${AS_WRITTEN}`
    };

  const file = parsed.output;
  const { source, hook, cpu_ns: cpuNs } = file;
  const calls = file.calls
    .filter(({ count }) => count > 0)
    .map((each) =>
      call(each.name, {
        ...each,
        ...boundsOf(each),
        target: each.descriptor,
        ns: each.total_ns,
        savesNs: each.batching_saves_ns,
        typicalBytes: each.typical_bytes,
        waitingNs: each.waiting_ns
      })
    );
  return {
    program: {
      source,
      calls: sort(calls, ({ ns, waitingNs }) => -ns - waitingNs),
      ...boundsOf(file)
    },
    time: cpuNs ? { cpuNs, systemNs: Math.min(file.system_ns, cpuNs) } : undefined,
    advice: adviceIn(file),
    notes: [
      ...estimateNote(file),
      `Entering and leaving the kernel takes about ${formatTime(file.crossing_ns)} of the calls’ time.`,
      ...file.notes,
      ...(hook ? [`Seen beside it: ${hook}.`] : [])
    ]
  };
}
