import type { MachineFacts } from '$lib/domain/result/machine-schema.ts';
import { tracesShowing } from '$lib/domain/trace/nearest.ts';
import { traceId } from '$lib/domain/trace/set.ts';
import { fragment } from '$lib/ui/address.svelte.ts';
import { link } from '$lib/ui/links.ts';

/** Give it two ids from the index of traces. */
export const sideBySideLink = (a: string, b: string): string =>
  link('/traces/') + fragment('side-by-side', { a: [a], b: [b] });

/** To a mitigation's first instruction, on the traced CPU most like this one. Null if none runs it. */
export function mitigationTraceLink(id: string, facts: MachineFacts): string | null {
  const pair = tracesShowing(id, facts);
  return pair && sideBySideLink(traceId(pair[0]), traceId(pair[1]));
}
