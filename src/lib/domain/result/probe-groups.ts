import { PROBE_GROUPS } from './probe-catalogue.ts';

/** The ids under the site's headings and in its order; those it has no name for come last. */
export function groupProbes(ids: string[]): { heading: string; ids: string[] }[] {
  const present = new Set(ids);
  const named = Object.entries(PROBE_GROUPS).map(([heading, labels]) => ({
    heading,
    ids: Object.keys(labels).filter((id) => present.delete(id))
  }));
  return [...named, { heading: 'Other', ids: [...present].sort() }].filter(
    ({ ids }) => ids.length > 0
  );
}
