import { existsSync, readdirSync, rmSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { isResultId } from '../result/id.ts';
import { fileProblem, problemText } from '../result/problem.ts';
import { readResult, type Reading } from '../result/read.ts';
import type { Run } from '../result/schema.ts';
import { resultText } from '../result/write.ts';
import { readInput, whyUnreadable, writeAtomically } from './files.ts';
import { addWithdrawn, withdrawnIds, withdrawnProblem } from './withdrawn.ts';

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

/** The verdict on every file under `measured/`. */
export function readMeasured(resultsDir: string, cache?: ReadingCache) {
  const withdrawn = withdrawnIds(resultsDir);
  return measuredFiles(resultsDir).map((file): { file: string; reading: Reading } => {
    const reading = readFile(file, cache);
    if (!reading.ok || !withdrawn.has(reading.run.id)) return { file, reading };
    return { file, reading: { ok: false, problems: [withdrawnProblem(reading.run.id)] } };
  });
}

/** Every run once, in order of id. Throws, naming each invalid file and its field. */
export function loadRuns(resultsDir: string, cache?: ReadingCache): Run[] {
  const runs = new Map<string, Run>();
  const complaints = [];
  for (const { file, reading } of readMeasured(resultsDir, cache)) {
    if (!reading.ok) {
      complaints.push(...reading.problems.map((problem) => `${file}: ${problemText(problem)}`));
    } else if (!runs.has(reading.run.id) || isNamedById(file)) {
      runs.set(reading.run.id, reading.run);
    }
  }
  if (complaints.length > 0) throw new Error(complaints.join('\n'));
  return [...runs.values()].sort((a, b) => (a.id < b.id ? -1 : 1));
}

function filesHolding(files: string[], id: string): string[] {
  return files.filter((file) => {
    const reading = readFile(file);
    return reading.ok && reading.run.id === id;
  });
}

export type Outcome = 'stored' | 'duplicate' | 'withdrawn';

/** What storing a run would come to. The first copy stands, with its name and note. */
export function outcomeOfStoring(resultsDir: string, id: string): Outcome {
  if (withdrawnIds(resultsDir).has(id)) return 'withdrawn';
  const candidates = measuredFiles(resultsDir).filter(
    (file) => !isNamedById(file) || basename(file, '.json') === id
  );
  return filesHolding(candidates, id).length > 0 ? 'duplicate' : 'stored';
}

export function storeRun(resultsDir: string, { id, result }: Run): Outcome {
  const outcome = outcomeOfStoring(resultsDir, id);
  if (outcome === 'stored') writeAtomically(runFile(resultsDir, id), resultText(result));
  return outcome;
}

/** Deletes a run and bars its id for good. Returns the files that held it. */
export function withdrawRun(resultsDir: string, id: string): string[] {
  const files = filesHolding(measuredFiles(resultsDir), id);
  addWithdrawn(resultsDir, id);
  for (const file of files) rmSync(file);
  return files;
}
