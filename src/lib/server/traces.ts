/** Reads results/traced/, and answers the addresses under `data/traces/`. */
import { toJsonSchema } from '@valibot/to-json-schema';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import {
  packPath,
  pathFile,
  recordedFile,
  TRACE_INDEX,
  TRACE_SCHEMA
} from '../data/trace-files.ts';
import { problemText } from '../domain/result/problem.ts';
import { annotator } from '../domain/trace/annotate.ts';
import { upstreamVersion } from '../domain/trace/names.ts';
import type { Path, TraceSummary } from '../domain/trace/path.ts';
import { readTrace } from '../domain/trace/read.ts';
import { traceSchema, type Arch, type Trace } from '../domain/trace/schema.ts';
import { plannedTraces, traceId } from '../domain/trace/set.ts';
import { traceText } from '../domain/trace/write.ts';
import { answering, type SiteData } from './site-data.ts';

/** Where each function of that kernel is defined. */
export const sourcesFile = (folder: string, version: string) =>
  join(folder, 'sources', `${upstreamVersion(version)}.json`);

/** By name. Throws, naming the file and the field. A missing folder holds no traces. */
export function loadTraces(
  folder: string,
  isWanted: (name: string) => boolean = () => true
): Map<string, Trace> {
  const names = existsSync(folder) ? readdirSync(folder) : [];
  return new Map(
    names
      .filter((name) => name.endsWith('.json') && !name.startsWith('.') && isWanted(name))
      .map((name) => {
        const file = join(folder, name);
        const reading = readTrace(readFileSync(file));
        if (reading.ok) return [basename(name, '.json'), reading.trace];
        throw new Error(reading.problems.map((each) => `${file}: ${problemText(each)}`).join('\n'));
      })
  );
}

/** Those of the reference set that the folder has, in the set's order. */
export function loadPaths(folder: string, traces = loadTraces(folder)): Path[] {
  const sources = new Map<string, Partial<Record<Arch, Record<string, string>>>>();
  const pathOf = annotator({
    trace: (key) => traces.get(traceId(key)),
    source({ arch, kernel }, name) {
      const file = sourcesFile(folder, kernel.version ?? '');
      if (!sources.has(file))
        sources.set(file, existsSync(file) ? JSON.parse(readFileSync(file, 'utf8')) : {});
      return sources.get(file)?.[arch]?.[name];
    }
  });
  return plannedTraces().flatMap((key) => pathOf(key) ?? []);
}

function summaryOf(path: Path): TraceSummary {
  const { id, kernel, cpu, call, setting, instructions, returns, branches, causes, attribution } =
    path;
  return { id, kernel, cpu, call, setting, instructions, returns, branches, causes, attribution };
}

export function traceData(folder: string): SiteData {
  const traces = loadTraces(folder);
  const paths = loadPaths(folder, traces);
  const schema = () => toJsonSchema(traceSchema, { errorMode: 'ignore' });
  const bodies = new Map([
    [TRACE_INDEX, () => JSON.stringify(paths.map(summaryOf))],
    [TRACE_SCHEMA, () => JSON.stringify(schema(), null, 2)]
  ]);
  for (const path of paths) {
    bodies.set(pathFile(path.id), () => JSON.stringify(packPath(path)));
    bodies.set(recordedFile(path.id), () => traceText(traces.get(path.id) as Trace));
  }
  return answering(bodies);
}
