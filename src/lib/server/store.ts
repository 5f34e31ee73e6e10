import { existsSync, readdirSync, rmSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { isResultId } from '../domain/result/id.ts';
import { fileProblem, problemText } from '../domain/result/problem.ts';
import { readResult, type Reading } from '../domain/result/read.ts';
import type { Run } from '../domain/result/schema.ts';
import { resultText } from '../domain/result/write.ts';
import { readInput, whyUnreadable, writeAtomically } from './files.ts';
import { isWithdrawn, marksOf, withdrawnProblem } from '../domain/result/withdrawal.ts';
import { addWithdrawn, withdrawnIds } from './withdrawn.ts';

/** Lets a server read only the files that changed since it last looked. */
export type ReadingCache = Map<string, { stamp: string; reading: Reading }>;

export const runFile = (resultsDir: string, id: string) =>
  join(resultsDir, 'measured', `${id}.json`);

const isNamedById = (file: string) => isResultId(basename(file, '.json'));

/** A file copied in by hand counts under any name. Hidden ones are unfinished writes. */
function measuredFiles(resultsDir: string): string[] {
  const folder = join(resultsDir, 'measured');
  if (!existsSync(folder)) return [];
  return readdirSync(folder)
    .filter((name) => !name.startsWith('.') && !/^readme\b/i.test(name))
    .sort()
    .map((name) => join(folder, name));
}

function readFile(file: string, cache?: ReadingCache): Reading {
  try {
    if (!cache) return readResult(readInput(file));
    const { ino, size, ctimeMs } = statSync(file);
    const stamp = `${ino} ${size} ${ctimeMs}`;
    const known = cache.get(file);
    const reading = known?.stamp === stamp ? known.reading : readFile(file);
    cache.set(file, { stamp, reading });
    return reading;
  } catch (error) {
    return { ok: false, problems: [fileProblem(whyUnreadable(error))] };
  }
}

/** A folder, Thumbs.db, notes.txt: neither a file named like a result, nor holding one. */
const isStray = (file: string, reading: Reading) =>
  !reading.ok &&
  (!/\.json$/i.test(file) || !!statSync(file, { throwIfNoEntry: false })?.isDirectory());

/** How each file under `measured/` reads. */
export function readMeasured(resultsDir: string, cache?: ReadingCache) {
  const withdrawn = withdrawnIds(resultsDir);
  return measuredFiles(resultsDir).map((file) => {
    const read = readFile(file, cache);
    const name = basename(file, '.json');
    const barred = withdrawn.has(name)
      ? name
      : read.ok && isWithdrawn(read.run, withdrawn) && read.run.id;
    const reading: Reading = barred ? { ok: false, problems: [withdrawnProblem(barred)] } : read;
    return { file, reading, stray: isStray(file, read) };
  });
}

/** Every valid run once, in order of id, and a line for each fault in the other files. */
export function gatherRuns(resultsDir: string, cache?: ReadingCache) {
  const runs = new Map<string, Run>();
  const complaints = [];
  for (const { file, reading, stray } of readMeasured(resultsDir, cache)) {
    if (stray) continue;
    if (!reading.ok) {
      complaints.push(...reading.problems.map((problem) => `${file}: ${problemText(problem)}`));
    } else if (!runs.has(reading.run.id) || isNamedById(file)) {
      runs.set(reading.run.id, reading.run);
    }
  }
  return { runs: [...runs.values()].sort((a, b) => (a.id < b.id ? -1 : 1)), complaints };
}

/** Every run. Throws, naming each invalid file and its field. */
export function loadRuns(resultsDir: string): Run[] {
  const { runs, complaints } = gatherRuns(resultsDir);
  if (complaints.length > 0) throw new Error(complaints.join('\n'));
  return runs;
}

/** The folder's valid runs, less those that are `known`, whose files are not read. */
export function runsBesides(resultsDir: string, known: Run[]): Run[] {
  const ids = new Set(known.map(({ id }) => id));
  return measuredFiles(resultsDir)
    .filter((file) => !ids.has(basename(file, '.json')))
    .map((file) => readFile(file))
    .flatMap((reading) => (reading.ok && !ids.has(reading.run.id) ? reading.run : []));
}

type Outcome = 'stored' | 'duplicate' | 'withdrawn';

/** What storing a run would come to. The first copy stands, with its name and note. */
export function outcomeOfStoring(resultsDir: string, run: Run): Outcome {
  if (isWithdrawn(run, withdrawnIds(resultsDir))) return 'withdrawn';
  const isStored = measuredFiles(resultsDir)
    .filter((file) => !isNamedById(file) || basename(file, '.json') === run.id)
    .map((file) => readFile(file))
    .some((reading) => reading.ok && reading.run.id === run.id);
  return isStored ? 'duplicate' : 'stored';
}

export function storeRun(resultsDir: string, run: Run): Outcome {
  const outcome = outcomeOfStoring(resultsDir, run);
  if (outcome === 'stored') writeAtomically(runFile(resultsDir, run.id), resultText(run.result));
  return outcome;
}

/**
 * Deletes every file that is named for a run or holds it, edited or not, and bars them all for good.
 * Returns those files.
 */
export function withdrawRun(resultsDir: string, id: string): string[] {
  const stored = measuredFiles(resultsDir).map((file) => {
    const reading = readFile(file);
    return { file, run: reading.ok ? reading.run : null };
  });
  const named = stored.filter(({ file, run }) => run?.id === id || basename(file).startsWith(id));
  const marks = named.flatMap(({ run }) => (run ? marksOf(run) : []));
  addWithdrawn(resultsDir, id, marks);
  const barred = new Set([id, ...marks]);
  const files = stored
    .filter((copy) => named.includes(copy) || (copy.run && isWithdrawn(copy.run, barred)))
    .map(({ file }) => file);
  for (const file of files) rmSync(file, { force: true });
  return files;
}
