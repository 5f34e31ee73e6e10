import {
  citationLabel,
  markKey,
  publishedFigures,
  publishedPairs,
  type PublishedFigure
} from '../../cost/published.ts';
import { kernelSeries } from '../../machine/versions.ts';
import type { PublishedSource } from '../../result/published-schema.ts';
import { UNKNOWN } from './dimensions.ts';
import { coreOf, withSearchText, type Entry } from './entries.ts';

const isMitigated = ({ mitigations, mitigated }: PublishedFigure): boolean | null =>
  mitigations === 'default' || mitigations === 'off' ? mitigations === 'default' : mitigated;

/** Only the figures that a source marks as a series are known to differ in their kernel alone. */
function conditionsOf(figure: PublishedFigure, tool?: string | null): string {
  const { series, key, call, unit, environment, mitigations, setting } = figure;
  return series ? [tool, call, unit, environment, mitigations, setting].join() : key;
}

/** Nothing is converted or filled in: what a source does not state stays unknown. */
export function publishedEntries(sources: PublishedSource[]): Entry[] {
  const disputed = new Map(
    publishedPairs(sources).flatMap(({ on, off, disputed: why }) =>
      why ? [on, off].map(({ key }) => [key, why] as const) : []
    )
  );
  const tools = new Map(sources.map(({ id, tool }) => [id, tool]));
  return publishedFigures(sources).map((figure) =>
    withSearchText({
      id: figure.key,
      source: 'published',
      machine: figure.series ?? [figure.source.id, figure.cpu, figure.environment].join(),
      name: null,
      instance: null,
      cpu: figure.cpu ?? UNKNOWN,
      vendor: figure.vendor ?? UNKNOWN,
      microarchitecture: figure.microarchitecture ?? UNKNOWN,
      core: coreOf(figure.cpu, figure.microarchitecture),
      arch: figure.arch ?? UNKNOWN,
      kernel: kernelSeries(figure.kernel ?? UNKNOWN),
      release: figure.kernel ?? UNKNOWN,
      mitigations: figure.mitigations,
      environment: figure.environment,
      running: UNKNOWN,
      unprotected: null,
      avoidable: null,
      wipes: UNKNOWN,
      study: citationLabel(figure.source),
      date: String(figure.source.year ?? UNKNOWN),
      disturbed: false,
      doubt: null,
      under: null,
      method: 0,
      kind: markKey(figure),
      setting: figure.key,
      departures: 0,
      measured: 0,
      conditions: conditionsOf(figure, tools.get(figure.source.id)),
      causes: null,
      mode: '',
      paired: false,
      pinned: false,
      ns: figure.unit === 'ns' ? figure.value : null,
      cycles: figure.unit === 'cycles' ? figure.value : null,
      citation: {
        title: figure.source.title,
        url: figure.url ?? figure.source.url,
        call: figure.call,
        heavier: figure.heavier,
        mitigations: figure.setting ?? figure.mitigations,
        mitigated: isMitigated(figure),
        disputed: disputed.get(figure.key) ?? null,
        note: figure.note,
        caveats: figure.source.caveats,
        cpuYear: figure.cpu_year,
        soldAs: figure.sold_as
      }
    })
  );
}
