import { packResult } from '../result/packed.ts';
import type { Run } from '../result/schema.ts';

/** GitHub refuses addresses of about 8 KB, and signing in first makes ours a little longer. */
export const MAX_ADDRESS_LENGTH = 7000;

/** The issue form for a run, and the text to paste into it if that did not fit in the address. */
export function issueFor(
  repository: string,
  run: Run
): { address: string; toPaste: string | null } {
  const query = new URLSearchParams({ template: 'result.yml', title: `Result ${run.id}` });
  const blank = `https://github.com/${repository}/issues/new?${query}`;
  const packed = packResult(run.result);
  const filled = `${blank}&result=${packed}`;
  return filled.length <= MAX_ADDRESS_LENGTH
    ? { address: filled, toPaste: null }
    : { address: blank, toPaste: packed };
}
