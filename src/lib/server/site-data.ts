import { toJsonSchema } from '@valibot/to-json-schema';
import { sort } from 'd3-array';
import { strToU8, zipSync } from 'fflate';
import { createHash } from 'node:crypto';
import { withCauses } from '../domain/crowd/explained.ts';
import { overviewOf } from '../domain/crowd/overview.ts';
import { summariseAll, withPin } from '../domain/crowd/summary.ts';
import { toColumns } from '../data/columns.ts';
import {
  FILES,
  probeFile,
  resultFile,
  type Host,
  type IndexFile,
  type ProbeFile
} from '../data/files.ts';
import { cyclesOf } from '../domain/result/cycles.ts';
import type { PublishedSource } from '../domain/result/published-schema.ts';
import { resultSchema, type Run } from '../domain/result/schema.ts';
import { resultText } from '../domain/result/write.ts';
import { referenceFrom } from './reference.ts';

export interface SiteData {
  /** Every address, relative to `data/`. */
  addresses: string[];
  answer(address: string): { type: string; body: string | Uint8Array } | null;
}

export const answering = (bodies: Map<string, () => string | Uint8Array>): SiteData => ({
  addresses: [...bodies.keys()],
  answer(address) {
    const body = bodies.get(address)?.();
    const type = address.endsWith('.zip') ? 'application/zip' : 'application/json';
    return body === undefined ? null : { type, body };
  }
});

function probeColumns(runs: Run[], revision: string): Map<string, ProbeFile> {
  const columns = new Map<string, ProbeFile>();
  const lastRow = new Map<string, number>();
  runs.forEach(({ result }, row) => {
    for (const [probe, { ns, cycles }] of Object.entries(result.probes)) {
      const column = columns.get(probe) ?? { revision, steps: [], ns: [], cycles: [] };
      column.steps.push(row - (lastRow.get(probe) ?? 0));
      column.ns.push(ns);
      column.cycles.push(cyclesOf(result, { cycles }));
      columns.set(probe, column);
      lastRow.set(probe, row);
    }
  });
  return columns;
}

/** Unpacks to a results directory. The date is fixed so that identical builds stay identical. */
function archive(runs: Run[], published: PublishedSource[]): Uint8Array {
  const files = [
    ...runs.map((run) => [`results/measured/${run.id}.json`, strToU8(resultText(run.result))]),
    ...published.map((source) => [
      `results/published/${source.id}.json`,
      strToU8(`${JSON.stringify(source, null, 2)}\n`)
    ])
  ];
  return zipSync(Object.fromEntries(files), { level: 3, mtime: new Date(2000, 0, 1) });
}

/** Answers every address under `data/`: for the build, for `vite dev` and for the local server. */
export function siteData(
  allRuns: Run[],
  published: PublishedSource[],
  host: Host = { writable: false, run: null },
  pin: string | null = null,
  withdrawn = new Set<string>(),
  projectDir?: string
): SiteData {
  // A file that was copied in by hand may still hold its owner's label.
  const runOf = new Map<string, Run>(
    allRuns.map(({ id, result }) => [id, { id, result: { ...result, label: undefined } }])
  );
  const distinct = [...runOf.values()];
  const reference = referenceFrom(distinct, published, projectDir);
  // A machine's runs side by side compress better.
  const summaries = sort(
    withPin(withCauses(summariseAll(distinct), distinct, reference), pin),
    ({ machine, date, id }) => machine + date + id
  );
  const runs = summaries.map(({ id }) => runOf.get(id) as Run);
  const ids = runs.map((run) => run.id).join();
  const revision = createHash('sha256').update(ids).digest('hex').slice(0, 12);
  const columns = probeColumns(runs, revision);
  const index: IndexFile = {
    revision,
    probes: sort(columns.keys()),
    reference,
    ...toColumns(summaries)
  };
  // Checks that JSON Schema has no words for are left to the validator.
  const schema = () => toJsonSchema(resultSchema, { errorMode: 'ignore' });

  const bodies = new Map<string, () => string | Uint8Array>([
    [FILES.index, () => JSON.stringify(index)],
    [FILES.overview, () => JSON.stringify(overviewOf(runs, summaries, reference))],
    [FILES.published, () => JSON.stringify(published)],
    [FILES.withdrawn, () => JSON.stringify([...withdrawn])],
    [FILES.host, () => JSON.stringify(host)],
    [FILES.schema, () => JSON.stringify(schema(), null, 2)],
    [FILES.everything, () => archive(runs, published)]
  ]);
  for (const [probe, column] of columns) bodies.set(probeFile(probe), () => JSON.stringify(column));
  for (const run of runs) bodies.set(resultFile(run.id), () => resultText(run.result));

  return answering(bodies);
}
