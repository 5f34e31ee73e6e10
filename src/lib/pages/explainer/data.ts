/** What the explainer's figures need besides runs. It is sent inside the page, so it is kept small. */
import type { PackedPath } from '$lib/data/trace-files.ts';
import { featuredPairs } from '$lib/domain/cost/published.ts';
import type { Overview } from '$lib/domain/crowd/overview.ts';
import type { PublishedSource } from '$lib/domain/result/published-schema.ts';
import type { TraceSummary } from '$lib/domain/trace/path.ts';
import { outlinesOf } from '$lib/figures/call-path/offered.ts';

export const explainerData = (
  overview: Overview,
  published: PublishedSource[],
  traces: TraceSummary[],
  loadPath: (id: string) => PackedPath
) => ({
  cited: featuredPairs(published),

  outlines: outlinesOf(traces, loadPath)
});
