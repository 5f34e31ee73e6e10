import type { Run } from '../domain/result/schema.ts';
import type { Host } from '../data/files.ts';
import { readPin } from './pin.ts';
import { loadPublished } from './published.ts';
import { siteData, type SiteData } from './site-data.ts';
import { gatherRuns, type ReadingCache } from './store.ts';
import { isWithdrawn } from '../domain/result/withdrawal.ts';
import { withdrawnIds } from './withdrawn.ts';

const oncePerId = <Item extends { id: string }>(items: Item[]) => [
  ...new Map(items.map((item) => [item.id, item])).values()
];

type Gallery = SiteData & { runs: Run[] };

/**
 * Gives the site's data as the folders stand now. Only a changed file is read again. An invalid file
 * stops the start; one that appears later is reported once and passed over.
 */
export function liveData(
  folders: string[],
  host: Host = { writable: false, run: null },
  projectDir?: string
): () => Gallery {
  const cache: ReadingCache = new Map();
  let last: (Gallery & { rest: string; faults: string }) | undefined;
  return () => {
    const gathered = folders.map((folder) => gatherRuns(folder, cache));
    const faults = gathered.flatMap(({ complaints }) => complaints).join('\n');
    if (faults && !last) throw new Error(faults);
    if (faults && faults !== last?.faults) console.error(faults);

    const withdrawn = new Set(folders.flatMap((folder) => [...withdrawnIds(folder)]));
    const runs = oncePerId(gathered.flatMap(({ runs }) => runs)).filter(
      (run) => !isWithdrawn(run, withdrawn)
    );
    const published = oncePerId(folders.flatMap((folder) => loadPublished(folder)));
    const pin = folders.map(readPin).findLast(Boolean) ?? null;
    const rest = JSON.stringify([published, pin, ...withdrawn]);
    const sameRuns =
      last?.runs.length === runs.length && last.runs.every((run, at) => run === runs[at]);
    // Once it has been submitted, the run has a name and a note.
    const run = runs.find(({ id }) => id === host.run?.id) ?? host.run;
    const data =
      last && sameRuns && last.rest === rest
        ? last
        : siteData(runs, published, { ...host, run }, pin, withdrawn, projectDir);
    return (last = { ...data, runs, rest, faults });
  };
}
