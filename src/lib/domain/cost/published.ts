/** The published sources as flat lists, each entry with its citation. */
import { groups, sort } from 'd3-array';
import type { PublishedSource } from '../result/published-schema.ts';

export type Citation = Pick<
  PublishedSource,
  'id' | 'title' | 'authors' | 'cited_as' | 'year' | 'url' | 'where' | 'caveats'
>;

export type PublishedFigure = PublishedSource['syscalls'][number] & {
  /** Unique across all sources. */
  key: string;
  source: Citation;
};

type PublishedPair = Omit<PublishedSource['pairs'][number], 'on' | 'off'> & {
  key: string;
  on: PublishedFigure;
  off: PublishedFigure;
  ratio: number;
  source: Citation;
};

function citation(source: PublishedSource): Citation {
  const { id, title, authors, cited_as, year, url, where, caveats } = source;
  return { id, title, authors, cited_as, year, url, where, caveats };
}

/** "Garloff 2018", "Kuenzer et al. 2021". */
export function citationLabel({
  authors,
  cited_as,
  year
}: Pick<Citation, 'authors' | 'year'> & Partial<Citation>): string {
  const name = cited_as ?? authors[0]?.split(' ').at(-1);
  return [name, authors.length > 1 && 'et al.', year].filter(Boolean).join(' ');
}

const figuresOf = (source: PublishedSource): PublishedFigure[] =>
  source.syscalls.map((figure, index) => ({
    ...figure,
    key: `${source.id}/${figure.id ?? index + 1}`,
    source: citation(source)
  }));

export const publishedFigures = (sources: PublishedSource[]): PublishedFigure[] =>
  sources.flatMap(figuresOf);

/** An author's series of figures for one core shares this key, so that a chart marks it once. */
export const markKey = ({
  key,
  series,
  source,
  microarchitecture,
  cpu
}: PublishedFigure): string =>
  series ? `${citationLabel(source)}/${microarchitecture ?? cpu}` : key;

/** So that no source swamps a chart, the middle figure stands for its series of one core. */
export const oneMarkEach = (figures: PublishedFigure[]): PublishedFigure[] =>
  groups(figures, markKey).map(
    ([, same]) => sort(same, ({ value }) => value)[(same.length - 1) >> 1] as PublishedFigure
  );

export const publishedPairs = (sources: PublishedSource[]): PublishedPair[] =>
  sources.flatMap((source) => {
    const figures = figuresOf(source);
    return source.pairs.flatMap((pair) => {
      const on = figures.find(({ id }) => id === pair.on);
      const off = figures.find(({ id }) => id === pair.off);
      if (!on || !off) return [];
      return [{ ...pair, key: on.key, on, off, ratio: on.value / off.value, source: on.source }];
    });
  });

/** The few pairs that the explainer draws, newest CPU first. */
export const featuredPairs = (sources: PublishedSource[]) =>
  sort(
    publishedPairs(sources).filter(({ featured, disputed }) => featured && !disputed),
    (pair) => -(pair.cpu_year ?? 0)
  ).map(({ on, off, switched, obtained, source }) => ({
    cpu: on.microarchitecture ?? on.cpu ?? 'CPU not stated',
    on: on.value,
    off: off.value,
    unit: on.unit,
    switched,
    obtained,
    year: source.year,
    citation: citationLabel(source),
    url: source.url
  }));

export type FeaturedPair = ReturnType<typeof featuredPairs>[number];

/** Other systems' calls, or language figures. */
export const citedEntries = <Kind extends 'other_systems' | 'languages'>(
  sources: PublishedSource[],
  kind: Kind
): (PublishedSource[Kind][number] & { source: Citation })[] =>
  sources.flatMap((source) =>
    source[kind].map((entry) => ({ ...entry, source: citation(source) }))
  );
