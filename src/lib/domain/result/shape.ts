import * as v from 'valibot';
import { plainId } from './fields.ts';
import { excerpt, type Problem } from './problem.ts';
import { resultSchema, type Result } from './schema.ts';

const KINDS: Record<string, string> = {
  Object: 'an object',
  Array: 'a list',
  string: 'text',
  number: 'a number',
  boolean: 'true or false'
};

function complaint({ kind, type, input, expected, received, message, requirement }: Issue): string {
  const found = excerpt(received);
  if (input === undefined) return 'is missing';
  if (kind === 'schema') return `must be ${KINDS[expected ?? ''] ?? expected}, not ${found}`;
  switch (type) {
    case 'min_value':
      return `must be at least ${requirement}, not ${found}`;
    case 'max_value':
      return `must be at most ${requirement}, not ${found}`;
    case 'integer':
      return `must be a whole number, not ${found}`;
    case 'min_length':
      return 'must not be empty';
    case 'max_length':
    case 'max_entries':
      return `may have ${requirement} ${typeof input === 'string' ? 'characters' : 'entries'} at most, not ${found}`;
    default:
      return message;
  }
}

type Issue = v.BaseIssue<unknown>;

export function problemOf(issue: Issue, prefix: string[] = []): Problem {
  const path = [...prefix, ...(issue.path ?? []).map(({ key }) => excerpt(String(key), 48))];
  const fix =
    path[0] === 'submission'
      ? 'Change it or leave it out'
      : 'Use the file as syscost wrote it, or run it again';
  return { field: path.join('.'), message: `${complaint(issue)}. ${fix}.` };
}

const sorted = <Map extends object>(map: Map) =>
  Object.fromEntries(Object.entries(map).sort(([a], [b]) => (a < b ? -1 : 1))) as Map;

/** One spelling for each run, so that a reformatted copy is stored as the same bytes. */
function normalise(result: Result): Result {
  const { kernel } = result.machine;
  kernel.vulnerabilities &&= sorted(kernel.vulnerabilities);
  // C prints a small negative difference as -0, which JavaScript writes back as 0.
  for (const toggle of Object.values(result.toggles)) toggle.added_ns += 0;
  if (result.runtimes) result.runtimes = sorted(result.runtimes);
  if (result.sampled) result.sampled.kernel = sorted(result.sampled.kernel);
  const name = result.submission?.name?.trim() || null;
  const note = result.submission?.note?.trim() || null;
  const instance = result.submission?.instance_type;
  const stated = instance ? { instance_type: instance } : null;
  return {
    ...result,
    probes: sorted(result.probes),
    sweeps: sorted(result.sweeps),
    toggles: sorted(result.toggles),
    skipped: sorted(result.skipped),
    submission: name || note || stated ? { name, note, ...stated } : null
  };
}

const ZONED_TIME = /^\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d(\.0+)?(Z|[+-]\d\d:?\d\d)$/;

/** PowerShell and other tools that parse dates write the same instant back in their own way. */
function withUtcDate(object: Record<string, unknown>): Record<string, unknown> {
  const run = object.run as { date?: unknown } | null | undefined;
  const date = run?.date;
  if (typeof date !== 'string' || !ZONED_TIME.test(date) || /T.{8}Z/.test(date)) return object;
  // Date would take 30 February for 2 March. Kept on that day, it is refused as not on the calendar.
  const day = date.slice(0, 10);
  if (!new Date(day).toJSON()?.startsWith(day)) {
    return { ...object, run: { ...run, date: `${day}T${date.slice(11, 19)}Z` } };
  }
  const time = new Date(date.replace(' ', 'T').replace(/(\d\d)(\d\d)$/, '$1:$2'));
  return { ...object, run: { ...run, date: time.toJSON()?.replace('.000', '') ?? date } };
}

/** Checks an object against the schema. Whatever the schema does not name is dropped. */
export function checkShape(
  object: Record<string, unknown>
): { result: Result } | { problems: Problem[] } {
  const parsed = v.safeParse(resultSchema, withUtcDate(object), { abortPipeEarly: true });
  if (!parsed.success) return { problems: parsed.issues.map((issue) => problemOf(issue)) };
  // The schema cannot both require one probe and check the names of the others.
  const problems = Object.keys(parsed.output.probes).flatMap(
    (id) =>
      v.safeParse(plainId, id).issues?.map((issue) => problemOf(issue, ['probes', excerpt(id)])) ??
      []
  );
  return problems.length > 0 ? { problems } : { result: normalise(parsed.output) };
}
