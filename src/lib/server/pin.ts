import { join } from 'node:path';
import type { Run } from '../domain/result/schema.ts';
import { writeAtomically } from './files.ts';
import { idsListedIn } from './id-list.ts';

const pinFile = (resultsDir: string) => join(resultsDir, 'front-page.txt');

/** The id of the run or machine that the maintainer wants on the front page. */
export const readPin = (resultsDir: string): string | null =>
  idsListedIn(pinFile(resultsDir)).at(-1) ?? null;

export const isPinnable = (pin: string, runs: Run[]) =>
  runs.some(({ id, result }) => id === pin || result.machine.id === pin);

export const writePin = (resultsDir: string, id: string) =>
  writeAtomically(
    pinFile(resultsDir),
    `# The front page's run or machine: npm run -s results -- pin ID\n${id}\n`
  );

/** A pin may outlive its run, which is no reason to stop a build. */
export function strayPin(resultsDir: string, runs: Run[]): string | null {
  const pin = readPin(resultsDir);
  if (!pin || isPinnable(pin, runs)) return null;
  return `${pinFile(resultsDir)}: no run or machine has the id ${pin}, so the front page chooses for itself. Pin another, or delete this file.`;
}
