import { appendFileSync, existsSync, mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { decodeText } from '../domain/result/text.ts';
import { writeAtomically } from './files.ts';
import { idsListedIn } from './id-list.ts';

const listFile = (resultsDir: string) => join(resultsDir, 'withdrawn.txt');

export const withdrawnIds = (resultsDir: string) => new Set(idsListedIn(listFile(resultsDir)));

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
