/** The files under `data/traces/`, shared by the code that writes them and the code that fetches them. */
import type { Mark, Path } from '../domain/trace/path.ts';
import { fromColumns, toColumns, type Columns } from './columns.ts';

export const TRACES = 'traces/';
/** This file holds one TraceSummary for each trace. */
export const TRACE_INDEX = `${TRACES}index.json`;
export const TRACE_SCHEMA = `${TRACES}trace.schema.json`;
/** This file holds a PackedPath. */
export const pathFile = (id: string) => `${TRACES}${id}.json`;
/** The trace as it was recorded. */
export const recordedFile = (id: string) => `${TRACES}recorded/${id}.json`;

/** A Path packed to a third of its size, for fetching or for putting into a page. */
export type PackedPath = Omit<Path, 'marks'> & { marks: Columns };

export const packPath = (path: Path): PackedPath => ({ ...path, marks: toColumns(path.marks) });

export const unpackPath = (packed: PackedPath): Path => ({
  ...packed,
  marks: fromColumns<Mark>(packed.marks)
});
