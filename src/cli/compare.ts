/** `results compare`. Its exit code is its answer; main.js gives 2 for whatever it throws. */
import { resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { MAX_COUNTS_LENGTH } from '../lib/domain/program/counts/read.ts';
import { isProfile } from '../lib/domain/program/program.ts';
import { readProgram } from '../lib/domain/program/reader.ts';
import { problemText } from '../lib/domain/result/problem.ts';
import { readResults } from '../lib/domain/result/read.ts';
import type { Result } from '../lib/domain/result/schema.ts';
import { decodeText } from '../lib/domain/result/text.ts';
import { readInput, whyUnreadable } from '../lib/server/files.ts';
import { report } from '../lib/domain/crowd/upgrade/report.ts';
import { compareRuns } from '../lib/domain/crowd/upgrade/regression.ts';

const EXIT_CODES = { 'not slower': 0, slower: 1, 'cannot tell': 3 };
const SHAPE =
  'Use: compare [--json | --markdown] [--all] [--fail-above PERCENT] [--profile FILE | --null-call-only] --before FILE… --after FILE…';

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
      all: { type: 'boolean' },
      profile: { type: 'string' },
      'null-call-only': { type: 'boolean' },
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
  if (values.profile !== undefined && values['null-call-only'])
    throw new Error('Give --profile or --null-call-only, not both.');
  const percent = /^(\d*\.?\d+)%?$/.exec(values['fail-above'])?.[1];
  if (!percent)
    throw new Error(`--fail-above takes a percentage such as 2.5, not “${values['fail-above']}”.`);
  return { ...values, files, percent: Number(percent) };
}

function bytesOf(file: string, userDir: string, limit?: number): Uint8Array {
  try {
    return readInput(file === '-' ? 0 : resolve(userDir, file), limit);
  } catch (cause) {
    throw new Error(`${file}: ${whyUnreadable(cause)}`, { cause });
  }
}

/** A run that is given twice is still one run. */
function readSide(files: string[], userDir: string, problems: string[]): Result[] {
  const runs = new Map<string, Result>();
  for (const file of files) {
    for (const reading of readResults(bytesOf(file, userDir))) {
      if (reading.ok) runs.set(reading.run.id, reading.run.result);
      else problems.push(...reading.problems.map((each) => `${file}: ${problemText(each)}`));
    }
  }
  return [...runs.values()];
}

function readWorkload(file: string, userDir: string) {
  const reading = readProgram(decodeText(bytesOf(file, userDir, 4 * MAX_COUNTS_LENGTH)));
  if ('problem' in reading) throw new Error(`${file}: ${reading.problem}`);
  if (reading.program.calls.length === 0) throw new Error(`${file}: This profile has no calls.`);
  // Such a note may say that the table was cut off, which changes the answer.
  if (!isProfile(reading.program))
    for (const note of reading.notes) console.error(`${file}: ${note}`);
  return { calls: reading.program.calls, cpuNs: reading.time?.cpuNs };
}

export function compare(args: string[], userDir: string): number {
  const { files, percent, json, markdown, all, profile, ...flags } = readArguments(args);
  const problems: string[] = [];
  const before = readSide(files.before, userDir, problems);
  const after = readSide(files.after, userDir, problems);
  if (problems.length > 0) throw new Error(problems.join('\n'));
  const workload = profile === undefined ? undefined : readWorkload(profile, userDir);
  const gate = { failAbovePercent: percent, workload, nullCallOnly: flags['null-call-only'] };
  const comparison = compareRuns({ before, after }, gate);
  const format = markdown ? 'markdown' : 'text';
  console.log(json ? JSON.stringify(comparison, null, 2) : report(comparison, format, all));
  return EXIT_CODES[comparison.verdict];
}
