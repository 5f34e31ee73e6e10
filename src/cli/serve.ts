import { problemText } from '../lib/domain/result/problem.ts';
import { readResult } from '../lib/domain/result/read.ts';
import type { Run } from '../lib/domain/result/schema.ts';
import { readInput } from '../lib/server/files.ts';
import { startServer, type ServerOptions } from '../lib/server/local-server.ts';

function ownRun(file: string): Run | null {
  const reading = readResult(readInput(file));
  if (reading.ok) return reading.run;
  console.error(`The site cannot show this run.\n${reading.problems.map(problemText).join('\n')}`);
  return null;
}

export async function serve(options: Omit<ServerOptions, 'run'> & { runFile: string | null }) {
  const run = options.runFile ? ownRun(options.runFile) : null;
  const { address } = await startServer({ ...options, run });
  console.log(`\nThe site is at ${address}`);
  if (run)
    console.log('Its figures show the run just made, which stays private until you submit it.');
  console.log(`Submitted results go to ${options.resultsDir}. Ctrl-C stops the server.`);
}
