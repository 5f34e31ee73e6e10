import type { PackedPath } from '$lib/data/trace-files.ts';
import { onAndOff, type Traces } from '$lib/figures/call-path/traces.ts';
import type { Run } from '$lib/domain/result/schema.ts';
import { nearestTrace } from '$lib/domain/trace/nearest.ts';
import type { TraceSummary } from '$lib/domain/trace/path.ts';

/** What the explainer's first load carries: no experiments, and only the default machine's paths. */
export function firstTraces(
  all: TraceSummary[],
  run: Run | null,
  load: (id: string) => PackedPath
): Traces {
  const index = all.filter(({ setting }) => setting === 'default' || setting === 'off');
  const nearest = nearestTrace(index, run?.result.machine ?? null);
  return { index, paths: onAndOff(index, nearest).map(({ id }) => load(id)) };
}
