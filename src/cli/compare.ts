/** `results compare`. Its exit code is its answer; main.js gives 2 for whatever it throws. */
import { resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { problemText } from '../lib/domain/result/problem.ts';
import { readResults } from '../lib/domain/result/read.ts';
import type { Result } from '../lib/domain/result/schema.ts';
import { readInput, whyUnreadable } from '../lib/server/files.ts';
import { report } from '../lib/domain/crowd/upgrade/report.ts';
import { compareRuns } from '../lib/domain/crowd/upgrade/regression.ts';

const EXIT_CODES = { 'not slower': 0, slower: 1, 'cannot tell': 3 };
const SHAPE =
  'Use: compare [--json | --markdown] [--fail-above PERCENT] --before FILE… --after FILE…';

function readArguments(args: string[]) {
  const { values, tokens } = parseArgs({
    args,
    allowPositionals: true,
    tokens: true,
    options: {
      before: { type: 'string', multiple: true },
      after: { type: 'string', multiple: true },
      json: { type: 'boolean' },
      markdown: { type: 'boolean' },
      'fail-above': { type: 'string', default: '0' }
    }
  });
  const files = { before: [] as string[], after: [] as string[] };
  let side: string[] | undefined;
  for (const token of tokens) {
    if (token.kind === 'option' && (token.name === 'before' || token.name === 'after'))
      side = files[token.name];
    else if (token.kind !== 'positional') continue;
    if (!side) throw new Error(`Say which side ${token.value} is on. ${SHAPE}`);
    side.push(token.value ?? '');
  }
  if (!files.before.length || !files.after.length) throw new Error(`Give both sides. ${SHAPE}`);
  if (values.json && values.markdown) throw new Error('Give --json or --markdown, not both.');
  const percent = /^(\d*\.?\d+)%?$/.exec(values['fail-above'])?.[1];
  if (!percent)
    throw new Error(`--fail-above takes a percentage such as 2.5, not “${values['fail-above']}”.`);
  return { ...values, files, percent: Number(percent) };
}

/** A run that is given twice is still one run. */
function readSide(files: string[], userDir: string, problems: string[]): Result[] {
  const runs = new Map<string, Result>();
  for (const file of files) {
    try {
      for (const reading of readResults(readInput(file === '-' ? 0 : resolve(userDir, file)))) {
        if (reading.ok) runs.set(reading.run.id, reading.run.result);
        else problems.push(...reading.problems.map((each) => `${file}: ${problemText(each)}`));
      }
    } catch (error) {
      problems.push(`${file}: ${whyUnreadable(error)}`);
    }
  }
  return [...runs.values()];
}

export function compare(args: string[], userDir: string): number {
  const { files, percent, json, markdown } = readArguments(args);
  const problems: string[] = [];
  const before = readSide(files.before, userDir, problems);
  const after = readSide(files.after, userDir, problems);
  if (problems.length > 0) throw new Error(problems.join('\n'));
  const comparison = compareRuns({ before, after }, percent);
  console.log(
    json ? JSON.stringify(comparison, null, 2) : report(comparison, markdown ? 'markdown' : 'text')
  );
  return EXIT_CODES[comparison.verdict];
}
