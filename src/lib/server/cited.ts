/** The few figures that each side page shows, so that no page carries every source. */
import { oneMarkEach, citedEntries, publishedFigures } from '../domain/cost/published.ts';
import type { PublishedSource } from '../domain/result/published-schema.ts';

const inNanoseconds = (sources: PublishedSource[]) =>
  publishedFigures(sources).filter(({ unit }) => unit === 'ns');

const fromSource = (sources: PublishedSource[], id: string) =>
  inNanoseconds(sources).filter(({ source }) => source.id === id);

const notLinux = (sources: PublishedSource[], id: string) =>
  citedEntries(sources, 'other_systems').filter(({ source }) => source.id === id);

export const mythEvidence = (sources: PublishedSource[]) => ({
  haswell: fromSource(sources, 'arkanis-2017').find(({ id }) => id === 'i5-4670k')
});

export const deeperEvidence = (sources: PublishedSource[]) => ({
  beforeMeltdown: fromSource(sources, 'arkanis-2017'),
  arm: oneMarkEach(
    inNanoseconds(sources).filter(
      ({ arch, heavier, mitigations }) => arch === 'aarch64' && !heavier && mitigations !== 'off'
    )
  ).sort((a, b) => a.value - b.value),
  apple: [...notLinux(sources, 'mogos-2026'), ...fromSource(sources, 'mogos-2026')],
  dragonFly: notLinux(sources, 'dragonfly-2018'),
  gvisor: fromSource(sources, 'ant-2021')
});
