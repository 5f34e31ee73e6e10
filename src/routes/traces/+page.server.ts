import { loadPackedPath, loadTraceIndex } from '$lib/server/page-data.ts';
import { firstShown } from '$lib/pages/traces/across.ts';

export function load() {
  const index = loadTraceIndex();
  return { traces: { index, paths: firstShown(index).map(loadPackedPath) } };
}
