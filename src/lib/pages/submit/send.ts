import { fileProblem, type Receipt } from '$lib/domain/result/problem.ts';
import type { Result } from '$lib/domain/result/schema.ts';
import { resultText } from '$lib/domain/result/write.ts';
import { link } from '$lib/ui/links.ts';

const PATIENCE_MS = 30_000;

/** To the local server. Sending again is safe, because a run is stored once. */
export async function sendResult(result: Result): Promise<Receipt> {
  try {
    const response = await fetch(link('/api/results'), {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: resultText(result),
      signal: AbortSignal.timeout(PATIENCE_MS)
    });
    const receipt: Receipt = await response.json();
    if ('outcome' in receipt || 'problems' in receipt) return receipt;
  } catch {
    // Whatever went wrong, the advice is the same.
  }
  return { problems: [fileProblem('The server did not answer. Is it still running?')] };
}
