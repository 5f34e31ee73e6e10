import { readdirSync, statSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { describeResult } from '../lib/domain/cost/describe.ts';
import type { CausesById } from '../lib/domain/cost/causes.ts';
import { causesOf } from '../lib/domain/crowd/explained.ts';
import { summariseAll } from '../lib/domain/crowd/summary.ts';
import { describeMachine } from '../lib/domain/machine/machine.ts';
import { MAX_COUNTS_LENGTH, readCounts } from '../lib/domain/program/counts/read.ts';
import { isResultId } from '../lib/domain/result/id.ts';
import { fileProblem, problemText, type Problem } from '../lib/domain/result/problem.ts';
import { readResults, readToDescribe, type Reading } from '../lib/domain/result/read.ts';
import { decodeText } from '../lib/domain/result/text.ts';
import { readInput, whyUnreadable } from '../lib/server/files.ts';
import { isPinnable, strayPin, writePin } from '../lib/server/pin.ts';
import { loadPublished } from '../lib/server/published.ts';
import { referenceFrom } from '../lib/server/reference.ts';
import {
  gatherRuns,
  loadRuns,
  readMeasured,
  runFile,
  storeRun,
  withdrawRun
} from '../lib/server/store.ts';
import { isWithdrawn, withdrawnProblem } from '../lib/domain/result/withdrawal.ts';
import { withdrawnIds } from '../lib/server/withdrawn.ts';
import { loadTraces } from '../lib/server/traces.ts';
import { claimsToBeTrace, describeTrace, readTrace } from '../lib/domain/trace/read.ts';
import type { Trace } from '../lib/domain/trace/schema.ts';

interface Places {
  resultsDir: string;
  /** The project's own results. Null when those are `results/` in the working directory. */
  bundledResultsDir?: string | null;
  userDir: string;
}

/** Says whether all went well. */
type Command = (args: string[], places: Places) => boolean;

const STDIN = 0;

function complain(file: string, problems: Problem[]): false {
  for (const problem of problems) console.error(`${file}: ${problemText(problem)}`);
  return false;
}

function printJson(value: unknown): true {
  console.log(JSON.stringify(value, null, 2));
  return true;
}

function bytesOf(file: string, { userDir }: Places, limit?: number): Uint8Array | null {
  try {
    return readInput(file === '-' ? STDIN : resolve(userDir, file), limit);
  } catch (error) {
    complain(file, [fileProblem(whyUnreadable(error))]);
    return null;
  }
}

function withTrace(file: string, bytes: Uint8Array, use: (trace: Trace) => boolean): boolean {
  const reading = readTrace(bytes);
  return reading.ok ? use(reading.trace) : complain(file, reading.problems);
}

const tellValid = (file: string) => {
  console.log(`${file}: valid, a trace`);
  return true;
};

const refuseTrace = (file: string) =>
  complain(file, [fileProblem('This is a trace, not a result. “npm run trace:set” stores those.')]);

/** Reports on every result in the files; one bad file does not keep the others from `use`. */
function eachResult(
  files: string[],
  places: Places,
  use: (reading: Reading & { ok: true }) => string,
  useTrace: (file: string) => boolean = refuseTrace
) {
  const withdrawn = withdrawnIds(places.resultsDir);
  const successes = files.flatMap((file) => {
    const bytes = bytesOf(file, places);
    if (!bytes) return false;
    if (claimsToBeTrace(bytes)) return withTrace(file, bytes, () => useTrace(file));
    return readResults(bytes).map((reading) => {
      if (!reading.ok) return complain(file, reading.problems);
      if (isWithdrawn(reading.run, withdrawn))
        return complain(file, [withdrawnProblem(reading.run.id)]);
      console.log([`${file}: ${use(reading)}`, ...reading.flags].join('\n  unusual: '));
      return true;
    });
  });
  return successes.every(Boolean);
}

function checkStored({ resultsDir }: Places): boolean {
  if (!statSync(resultsDir, { throwIfNoEntry: false })?.isDirectory()) {
    return complain(resultsDir, [fileProblem('There is no such folder. Check RESULTS_DIR.')]);
  }
  const found = readMeasured(resultsDir);
  for (const { file } of found.filter(({ stray }) => stray)) {
    console.log(`${file}: holds no valid result, and is passed over. To see why, “check” it.`);
  }
  const stored = found.filter(({ stray }) => !stray);
  let invalid = 0;
  for (const { file, reading } of stored) {
    if (!reading.ok) {
      complain(file, reading.problems);
      invalid++;
    } else if (basename(file) !== `${reading.run.id}.json`) {
      console.log(
        `${file}: counts as run ${reading.run.id}, but was renamed, edited or copied in by hand. Move it out and give it to “add”, which also drops unknown fields.`
      );
    }
  }
  for (const name of readdirSync(resultsDir).filter((name) => name.endsWith('.json'))) {
    console.log(`${join(resultsDir, name)}: not read. If it is a result, give it to “add”.`);
  }
  const runs = stored.flatMap(({ reading }) => (reading.ok ? reading.run : []));
  const warning = strayPin(resultsDir, runs);
  if (warning) console.log(warning);
  const sources = loadPublished(resultsDir).length;
  const traces = loadTraces(join(resultsDir, 'traced')).size;
  console.log(
    `${resultsDir}: measured: ${stored.length - invalid} valid, ${invalid} invalid. Published sources: ${sources} valid. Traces: ${traces} valid.`
  );
  return invalid === 0;
}

const check: Command = (files, places) =>
  files.length > 0
    ? eachResult(files, places, ({ run }) => `valid, run ${run.id}`, tellValid)
    : checkStored(places);

const add: Command = (files, places) => {
  if (files.length === 0) throw new Error('Give “add” one result file or more.');
  return eachResult(files, places, ({ run }) =>
    storeRun(places.resultsDir, run) === 'stored'
      ? `stored as ${runFile(places.resultsDir, run.id)}`
      : `already stored, as run ${run.id}`
  );
};

function onlyFile(command: string, [file, ...others]: string[]): string {
  if (file === undefined || others.length > 0) throw new Error(`Give “${command}” one file.`);
  return file;
}

const describe: Command = (args, places) => {
  const file = onlyFile('describe', args);
  const bytes = bytesOf(file, places);
  if (!bytes) return false;
  if (claimsToBeTrace(bytes))
    return withTrace(file, bytes, (trace) => printJson(describeTrace(trace)));
  const reading = readToDescribe(bytes);
  if ('problems' in reading) return complain(file, reading.problems);
  if ('facts' in reading) return printJson(describeMachine(reading.facts));
  const { result } = reading;
  const { resultsDir, bundledResultsDir } = places;
  const { runs } = gatherRuns(resultsDir);
  const reference = referenceFrom(runs, loadPublished(resultsDir), bundledResultsDir ?? undefined);
  const causes = causesOf([{ id: '', result }], summariseAll(runs), reference);
  return printJson(describeResult(result, causes[''] as CausesById[string]));
};

const calls: Command = (args, places) => {
  const file = onlyFile('calls', args);
  // UTF-16 takes two bytes a character; what is cut off beyond that is too long anyway.
  const bytes = bytesOf(file, places, 4 * MAX_COUNTS_LENGTH);
  if (!bytes) return false;
  const counts = readCounts(decodeText(bytes));
  if (counts.ok) return printJson({ ...counts, ok: undefined });
  return complain(
    file,
    counts.problems.map(({ message }) => fileProblem(message))
  );
};

const withdraw: Command = (ids, { resultsDir }) => {
  if (ids.length === 0 || !ids.every(isResultId)) {
    throw new Error('Give “withdraw” the id of a run: the 16 hex digits that name its file.');
  }
  for (const id of ids) {
    const files = withdrawRun(resultsDir, id);
    const deleted =
      files.length > 0
        ? `Deleted ${files.join(', ')}`
        : 'No file here held it, so only an unedited copy is barred';
    console.log(`${id}: withdrawn for good. ${deleted}.`);
  }
  return true;
};

const pin: Command = ([id = '', ...others], { resultsDir }) => {
  if (others.length > 0 || !isPinnable(id, loadRuns(resultsDir))) {
    throw new Error('Give “pin” one id: that of a stored run, or the machine.id in its file.');
  }
  writePin(resultsDir, id);
  console.log(`${id}: pinned to the front page.`);
  return true;
};

const COMMANDS = { pin, check, add, describe, calls, withdraw };

export const runCommand = (name: string, args: string[], places: Places) =>
  COMMANDS[name as keyof typeof COMMANDS](args, places);
