/** What is prerendered. It grows with the number of CPUs, and not with the number of results. */
import { runEntry } from '$lib/domain/crowd/listing/entries.ts';
import { kernelLines } from '$lib/domain/crowd/listing/kernels.ts';
import { publishedEntries } from '$lib/domain/crowd/listing/published-entries.ts';
import { recentCited, withoutRuns } from '$lib/domain/crowd/listing/recent.ts';
import { evenSample } from '$lib/domain/crowd/crowd.ts';
import type { Summary } from '$lib/domain/crowd/summary.ts';
import type { PublishedSource } from '$lib/domain/result/published-schema.ts';
import type { TraceSummary } from '$lib/domain/trace/path.ts';
import { firstView } from './findings.ts';
import { tracedLines } from './panels.ts';
import { galleryCodec } from './state.ts';
import { viewOf } from './view.ts';

/** The browser draws the rest of the crowd's lines once it has the index. */
const MOST_LINES = 60;

export function buildGallery(
  summaries: Summary[],
  sources: PublishedSource[],
  traces: TraceSummary[]
) {
  const runs = summaries.map((summary) => runEntry(summary));
  const recent = withoutRuns(recentCited(sources), runs);
  const view = viewOf({ listed: [...runs, ...recent], searched: [] }, galleryCodec.read({}), null);
  const first = firstView(runs);
  return {
    first: { ...first, lines: evenSample(first.lines, MOST_LINES) },
    view: { ...view, rows: [] },
    recent,
    citedLines: kernelLines(publishedEntries(sources)),
    traced: tracedLines(traces)
  };
}

export type Built = ReturnType<typeof buildGallery>;
