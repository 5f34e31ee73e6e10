// The form, the command line, the GitHub intake and the build all read results through this file.
import * as v from 'valibot';
import { extractObjects } from './extract.ts';
import { resultId } from './id.ts';
import { impossibilities } from './impossible.ts';
import { MAX_RESULT_BYTES } from './limits.ts';
import { machineFactsSchema, type MachineFacts } from './machine-schema.ts';
import { fileProblem, Unreadable, type Problem } from './problem.ts';
import { FORMAT, type Result, type Run } from './schema.ts';
import { checkShape, problemOf } from './shape.ts';
import { unusualThings } from './unusual.ts';
import { fitsIn } from './write.ts';

type Input = string | Uint8Array;
type Refusal = { ok: false; problems: Problem[] };
export type Reading = { ok: true; run: Run; flags: string[] } | Refusal;

const MAX_PROBLEMS = 10;

const EMULATED: Problem = {
  field: 'run.emulated',
  message:
    'this run was emulated, so its timings describe the emulator. Run syscost on real hardware, or guests.sh without --emulate.'
};

const TOO_LARGE = 'Stored, this result would be over the limit of 64 KiB. Run fewer probes.';

const ONLY_FACTS =
  'This is the output of “syscost machine”, which holds no timings. Use the file that “syscost run” writes.';

const A_PROFILE =
  'This is a profile of one program, from “syscost profile”, and the gallery never takes one. Drop it on “Does it matter to me?” in the explainer. For the gallery, use the file that “syscost run” writes.';

function refuse(why: Problem | Problem[]): Refusal {
  const problems = [why].flat();
  const more = problems.length - MAX_PROBLEMS;
  if (more <= 1) return { ok: false, problems };
  return refuse([...problems.slice(0, MAX_PROBLEMS), fileProblem(`And ${more} more problems.`)]);
}

const isEmulated = ({ run, machine: { environment } }: Result) =>
  run.emulated || environment.hypervisor === 'tcg' || environment.sandbox === 'emulator';

const isOnlyFacts = (object: object) =>
  'machine' in object && !['probes', 'run', 'quality'].some((key) => key in object);

function newerFormat({ format }: Record<string, unknown>): Refusal | null {
  if (typeof format !== 'number' || format <= FORMAT) return null;
  return refuse({
    field: 'format',
    message: `this is format ${format}, from a newer syscost, and this copy of the site reads format ${FORMAT}. Update the site, or run the syscost that it offers.`
  });
}

/** Judges one object, however it was come by. */
export function validateResult(object: Record<string, unknown>): Reading {
  const newer = newerFormat(object);
  if (newer) return newer;
  if ('syscost_profile' in object) return refuse(fileProblem(A_PROFILE));
  if (isOnlyFacts(object)) return refuse(fileProblem(ONLY_FACTS));
  const shape = checkShape(object);
  if ('problems' in shape) return refuse(shape.problems);
  const { result } = shape;
  if (isEmulated(result)) return refuse(EMULATED);
  if (!fitsIn(result, MAX_RESULT_BYTES)) return refuse(fileProblem(TOO_LARGE));
  const problems = impossibilities(result);
  if (problems.length > 0) return refuse(problems);
  return { ok: true, run: { id: resultId(result), result }, flags: unusualThings(result) };
}

/** A run that was pasted twice, in whatever forms, is one run. The later copy gives its name and note. */
function distinct(objects: Record<string, unknown>[]): Record<string, unknown>[] {
  const keyOf = (object: Record<string, unknown>) => {
    const shape = checkShape(object);
    return 'result' in shape ? resultId(shape.result) : object;
  };
  return [...new Map(objects.map((object) => [keyOf(object), object])).values()];
}

function objectsIn(input: Input): Record<string, unknown>[] | Refusal {
  try {
    const objects = extractObjects(input);
    // A terminal may show the machine's facts above the run.
    const runs = objects.filter((object) => !isOnlyFacts(object));
    return runs.length > 1 ? distinct(runs) : runs.length > 0 ? runs : objects;
  } catch (error) {
    if (error instanceof Unreadable) return refuse(fileProblem(error.message));
    throw error;
  }
}

/** Every result in a file or a paste, which may hold several. There is always one reading. */
export function readResults(input: Input): Reading[] {
  const objects = objectsIn(input);
  return Array.isArray(objects) ? objects.map(validateResult) : [objects];
}

function onlyObjectIn(input: Input): { object: Record<string, unknown> } | Refusal {
  const objects = objectsIn(input);
  if (!Array.isArray(objects)) return objects;
  const [object, ...others] = objects;
  if (object && others.length === 0) return { object };
  return refuse(fileProblem(`This holds ${objects.length} results. Give one at a time.`));
}

/** The one result in a file, as people really bring it. Never throws. */
export function readResult(input: Input): Reading {
  const only = onlyObjectIn(input);
  return 'object' in only ? validateResult(only.object) : only;
}

/** Also reads what the gallery refuses but we can describe: an emulated run, or a machine's facts. */
export function readToDescribe(
  input: Input
): { result: Result } | { facts: MachineFacts } | Refusal {
  const only = onlyObjectIn(input);
  if (!('object' in only)) return only;
  const { object } = only;
  if (isOnlyFacts(object) && !newerFormat(object)) {
    const facts = v.safeParse(machineFactsSchema, object.machine);
    if (facts.success) return { facts: facts.output };
    return refuse(facts.issues.map((issue) => problemOf(issue, ['machine'])));
  }
  const shape = checkShape(object);
  if ('result' in shape && isEmulated(shape.result)) return shape;
  const reading = validateResult(object);
  return reading.ok ? reading.run : reading;
}
