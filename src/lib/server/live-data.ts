import type { Run } from '../result/schema.ts';
import { loadPublished } from './published.ts';
import { siteData, type SiteData } from './site-data.ts';
import { loadRuns, type ReadingCache } from './store.ts';
import { withdrawnIds } from './withdrawn.ts';

const oncePerId = <Item extends { id: string }>(items: Item[]) => [
  ...new Map(items.map((item) => [item.id, item])).values()
];

/** Gives the site's data as the folders stand now. Only a changed file is read again. */
export function liveData(folders: string[], ownRun: Run | null): () => SiteData {
  const cache: ReadingCache = new Map();
  let last: { runs: Run[]; publishedText: string; data: SiteData } | undefined;
  return () => {
    const withdrawn = new Set(folders.flatMap((folder) => [...withdrawnIds(folder)]));
    const runs = oncePerId(folders.flatMap((folder) => loadRuns(folder, cache))).filter(
      ({ id }) => !withdrawn.has(id)
    );
    const published = oncePerId(folders.flatMap((folder) => loadPublished(folder)));
    const publishedText = JSON.stringify(published);
    const sameRuns =
      last?.runs.length === runs.length && last.runs.every((run, at) => run === runs[at]);
    if (!last || !sameRuns || last.publishedText !== publishedText) {
      // Once it has been submitted, the run has a name and a note.
      const run = runs.find(({ id }) => id === ownRun?.id) ?? ownRun;
      const data = siteData(runs, published, { writable: true, run });
      last = { runs, publishedText, data };
    }
    return last.data;
  };
}
