/** The file that `syscost profile -o` writes. */
import * as v from 'valibot';
import { amount, count, fact, line, list } from '../result/fields.ts';
import { findObjects } from '../result/find-json.ts';
import { Unreadable } from '../result/problem.ts';
import { call, type Program } from './program.ts';
import type { CpuTime } from './verdict.ts';

const schema = v.object({
  syscost_profile: v.literal(1),
  source: v.picklist(['trace', 'tracepoints', 'proc']),
  cpu_ns: amount,
  system_ns: amount,
  sleeps: count,
  crossing_ns: amount,
  hook: fact(line(60)),
  notes: list(line(300), 32),
  calls: list(
    v.object({
      name: line(64),
      count,
      errors: count,
      empty: v.optional(count, 0),
      typical_bytes: v.optional(count, 0),
      total_ns: amount,
      batching_saves_ns: amount
    }),
    1024
  )
});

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
export function readProfile(
  text: string
): { program: Program; time: CpuTime; notes: string[] } | { problem: string } {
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

  const { source, sleeps, hook, notes, ...file } = parsed.output;
  const calls = file.calls
    .filter(({ count }) => count > 0)
    .map(({ name, count, errors, empty, ...each }) =>
      call(name, count, {
        errors,
        empty,
        ns: each.total_ns,
        savesNs: each.batching_saves_ns,
        typicalBytes: each.typical_bytes
      })
    );
  return {
    program: { source, sleeps, crossingNs: file.crossing_ns, hookSeen: !!hook, calls },
    time: { cpuNs: file.cpu_ns, systemNs: Math.min(file.system_ns, file.cpu_ns) },
    notes: hook ? [...notes, `Seen beside it: ${hook}.`] : notes
  };
}
