import { packResult } from '$lib/domain/result/packed.ts';
import type { Run } from '$lib/domain/result/schema.ts';

/** Signed-out visitors are reported to get an error at about 7 KB, and that counts the headers. */
export const MAX_ADDRESS_LENGTH = 5500;

/** The issue form for a run: `address` is filled in if that fits, and `toPaste` always fills `blank`. */
export function issueFor(repository: string, run: Run) {
  const query = new URLSearchParams({ template: 'result.yml', title: `Result ${run.id}` });
  const blank = `https://github.com/${repository}/issues/new?${query}`;
  const toPaste = packResult(run.result);
  const filled = `${blank}&result=${toPaste}`;
  return { address: filled.length < MAX_ADDRESS_LENGTH ? filled : blank, blank, toPaste };
}
