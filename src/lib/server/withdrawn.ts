import { createHash } from 'node:crypto';
import { appendFileSync, existsSync, mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileProblem } from '../result/problem.ts';
import type { Run } from '../result/schema.ts';
import { decodeText } from '../result/text.ts';
import { writeAtomically } from './files.ts';
import { idsListedIn } from './id-list.ts';

const listFile = (resultsDir: string) => join(resultsDir, 'withdrawn.txt');

export const withdrawnIds = (resultsDir: string) => new Set(idsListedIn(listFile(resultsDir)));

const hashOf = (facts: unknown) =>
  createHash('sha256').update(JSON.stringify(facts)).digest('hex').slice(0, 16);

const knownMarks = new WeakMap<Run, string[]>();

/**
 * Any edit changes a run's id. Short of forging a new run, it leaves one of these as it was: where
 * and when the run was made, or what it timed.
 */
export function marksOf(run: Run): string[] {
  const { machine, run: facts, probes } = run.result;
  const timings = () =>
    Object.entries(probes)
      .map(([id, { ns, cycles, spread_ns, batches }]) => [id, ns, cycles, spread_ns, batches])
      .sort();
  const marks = knownMarks.get(run) ?? [
    hashOf([machine.id, machine.cpu.index, facts.date]),
    hashOf(timings())
  ];
  knownMarks.set(run, marks);
  return marks;
}

export const isWithdrawn = (run: Run, withdrawn: Set<string>): boolean =>
  withdrawn.size > 0 && [run.id, ...marksOf(run)].some((id) => withdrawn.has(id));

/** Appends in one write, so that several commands at once lose nothing. */
export function addWithdrawn(resultsDir: string, id: string, marks: string[] = []) {
  const listed = withdrawnIds(resultsDir);
  const lines = [...new Set([id, ...marks])]
    .filter((each) => !listed.has(each))
    .map((each) => (each === id ? `${id}\n` : `${each} # bars edited copies of ${id}\n`));
  if (lines.length === 0) return;
  const file = listFile(resultsDir);
  mkdirSync(resultsDir, { recursive: true });
  const bytes = existsSync(file) ? readFileSync(file) : Buffer.alloc(0);
  const text = decodeText(bytes);
  // UTF-8 cannot be appended to a list that was saved as UTF-16.
  if (bytes.includes(0)) writeAtomically(file, text);
  appendFileSync(file, (/[^\n]$/.test(text) ? '\n' : '') + lines.join(''), { flush: true });
}

export const withdrawnProblem = (id: string) =>
  fileProblem(
    `Run ${id} was withdrawn for good, and cannot be in the gallery. A new run is welcome.`
  );
