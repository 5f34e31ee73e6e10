import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { isResultId } from '../result/id.ts';
import { excerpt, fileProblem } from '../result/problem.ts';
import { decodeText } from '../result/text.ts';
import { writeAtomically } from './files.ts';

const listFile = (resultsDir: string) => join(resultsDir, 'withdrawn.txt');

const listText = (file: string) => (existsSync(file) ? decodeText(readFileSync(file)) : '');

/** One id a line; `#` starts a comment. A mistyped id would bar nothing, so it is an error. */
export function withdrawnIds(resultsDir: string): Set<string> {
  const file = listFile(resultsDir);
  const ids = listText(file)
    .split('\n')
    .map((line) => line.replace(/#.*/, '').trim())
    .filter(Boolean);
  const mistyped = ids.find((id) => !isResultId(id));
  if (mistyped) throw new Error(`${file}: “${excerpt(mistyped)}” is not an id of 16 hex digits.`);
  return new Set(ids);
}

export function addWithdrawn(resultsDir: string, id: string) {
  if (withdrawnIds(resultsDir).has(id)) return;
  const file = listFile(resultsDir);
  writeAtomically(file, `${listText(file).trimEnd()}\n${id}\n`.trimStart());
}

export const withdrawnProblem = (id: string) =>
  fileProblem(
    `Run ${id} was withdrawn for good, and cannot be in the gallery. A new run is welcome.`
  );
