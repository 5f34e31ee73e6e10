/** The few figures that each side page shows, so that no page carries every source. */
import { publishedFigures } from '../analysis/published.ts';
import type { PublishedSource } from '../result/published-schema.ts';
import type { Run } from '../result/schema.ts';

const inNanoseconds = (sources: PublishedSource[]) =>
  publishedFigures(sources).filter(({ unit }) => unit === 'ns');

const fromSource = (sources: PublishedSource[], id: string) =>
  inNanoseconds(sources).filter(({ source }) => source.id === id);

export const withoutSweeps = (run: Run | null): Run | null =>
  run && { id: run.id, result: { ...run.result, sweeps: {} } };

export const mythEvidence = (sources: PublishedSource[]) => ({
  haswell: fromSource(sources, 'arkanis-2017').find(({ cpu }) => cpu?.includes('i5-4670K'))
});

export const deeperEvidence = (sources: PublishedSource[]) => ({
  beforeMeltdown: fromSource(sources, 'arkanis-2017'),
  arm: inNanoseconds(sources).filter(({ arch }) => arch === 'aarch64'),
  gvisor: fromSource(sources, 'gvisor-2019')
});
