import type { IncomingMessage } from 'node:http';
import { MAX_INPUT_BYTES } from '../domain/result/limits.ts';
import { fileProblem, type Receipt } from '../domain/result/problem.ts';
import { readResult } from '../domain/result/read.ts';
import { storeRun } from './store.ts';
import { withdrawnProblem } from '../domain/result/withdrawal.ts';

const FROM_ELSEWHERE = fileProblem(
  "Only this site's own form may submit. From a terminal, use “results add”."
);

/** The body, up to just past the limit. The rest is dropped as it arrives. */
const bodyOf = (request: IncomingMessage) =>
  new Promise<Buffer>((resolve, reject) => {
    const chunks: Buffer[] = [];
    let length = 0;
    request.on('data', (chunk: Buffer) => {
      if (length > MAX_INPUT_BYTES) return;
      chunks.push(chunk);
      length += chunk.length;
      if (length > MAX_INPUT_BYTES) resolve(Buffer.concat(chunks));
    });
    request.on('end', () => resolve(Buffer.concat(chunks))).on('error', reject);
  });

/** Answers `POST api/results`. */
export async function receive(
  request: IncomingMessage,
  resultsDir: string
): Promise<[status: number, Receipt]> {
  // Any page may post to loopback, but a browser always says which page did.
  if (request.headers.origin !== `http://${request.headers.host}`)
    return [403, { problems: [FROM_ELSEWHERE] }];
  const body = await bodyOf(request);
  const reading = readResult(body);
  if (!reading.ok)
    return [body.length > MAX_INPUT_BYTES ? 413 : 422, { problems: reading.problems }];
  const { id } = reading.run;
  const outcome = storeRun(resultsDir, reading.run);
  if (outcome === 'withdrawn') return [410, { problems: [withdrawnProblem(id)] }];
  return [outcome === 'stored' ? 201 : 200, { id, outcome }];
}
