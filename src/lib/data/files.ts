/** The files under `data/`, shared by the code that writes them and the code that fetches them. */
import type { Reference } from '../domain/cost/reference.ts';
import type { Run } from '../domain/result/schema.ts';
import type { Columns } from './columns.ts';

export const FILES = {
  index: 'index.json',
  overview: 'overview.json',
  published: 'published.json',
  withdrawn: 'withdrawn.json',
  host: 'host.json',
  schema: 'result.schema.json',
  everything: 'results.zip'
};

export const resultFile = (id: string) => `results/${id}.json`;
export const probeFile = (probe: string) => `probes/${probe}.json`;

/** Holds one Summary for each run. `revision` changes whenever the rows do. */
export interface IndexFile extends Columns {
  revision: string;
  probes: string[];
  reference: Reference;
}

/** One probe's timings, for the index's rows that have it. `steps` are the gaps between those rows. */
export interface ProbeFile {
  revision: string;
  steps: number[];
  ns: number[];
  cycles: (number | null)[];
}

/** Whether this server stores submissions, and the run it has just measured. */
export interface Host {
  writable: boolean;
  run: Run | null;
}
