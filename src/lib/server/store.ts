import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { problemText } from '../result/problem.ts';
import { readResult } from '../result/read.ts';
import type { Run } from '../result/schema.ts';
import { resultText } from '../result/write.ts';

export function loadRuns(resultsDir: string): Run[] {
  const folder = join(resultsDir, 'measured');
  if (!existsSync(folder)) return [];
  return readdirSync(folder)
    .filter((name) => name.endsWith('.json'))
    .sort()
    .map((name) => {
      const file = join(folder, name);
      const reading = readResult(readFileSync(file));
      if (reading.ok) return reading.run;
      throw new Error(reading.problems.map((each) => `${file}: ${problemText(each)}`).join('\n'));
    });
}

export function storeRun(resultsDir: string, run: Run) {
  mkdirSync(join(resultsDir, 'measured'), { recursive: true });
  writeFileSync(join(resultsDir, 'measured', `${run.id}.json`), resultText(run.result));
}
