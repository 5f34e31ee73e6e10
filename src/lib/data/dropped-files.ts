/** The one way in for a reader's result files. The validator loads on demand. */
import { MAX_INPUT_BYTES } from '../domain/result/limits.ts';
import { fileProblem, type Problem } from '../domain/result/problem.ts';
import type { Run } from '../domain/result/schema.ts';
import { ownRuns } from './own-runs.svelte.ts';

export interface Taken {
  /** The runs as they were read, without labels. `source` is the name of each one's file. */
  runs: (Run & { source: string })[];
  /** The files that only repeated one of `runs`. */
  copies: Taken['runs'];
  refusals: { source: string; problems: Problem[] }[];
  /** False if the browser would not store them all past a reload. */
  lasting: boolean;
}

const UNREADABLE = 'This cannot be read. If it is a folder, choose the files in it.';
const OFFLINE =
  'The script that reads results did not load. Check the connection, reload the page, and bring it again.';

const refusal = (message: string) => [{ ok: false as const, problems: [fileProblem(message)] }];

async function readingsOf(file: File) {
  const reader = await import('../domain/result/read.ts').catch(() => null);
  if (!reader) return refusal(OFFLINE);
  const bytes = await file
    .slice(0, MAX_INPUT_BYTES + 1)
    .arrayBuffer()
    .catch(() => null);
  return bytes ? reader.readResults(new Uint8Array(bytes)) : refusal(UNREADABLE);
}

/** A long name is cut in the middle, because such names tend to differ at their ends. */
const shortened = (name: string) =>
  name.length > 60 ? `${name.slice(0, 29)}…${name.slice(-30)}` : name;

/** Labels a run with its file's name, if a person chose that name. A label is never published. */
function labelled({ id, result, source }: Taken['runs'][number]): Run {
  const name = shortened(source.replace(/\.\w+$/, ''));
  const isTelling = name && name !== id && !/^syscost-\d|^Pasted text$/.test(name);
  return { id, result: isTelling && !result.label ? { ...result, label: name } : result };
}

async function readAndKeep(files: File[]): Promise<Taken> {
  const runs: Taken['runs'] = [];
  const copies: Taken['runs'] = [];
  const refusals: Taken['refusals'] = [];
  for (const file of files) {
    for (const reading of await readingsOf(file)) {
      if (!reading.ok) refusals.push({ source: file.name, problems: reading.problems });
      else {
        const isCopy = runs.some(({ id }) => id === reading.run.id);
        (isCopy ? copies : runs).push({ ...reading.run, source: file.name });
      }
    }
  }
  return { runs, copies, refusals, lasting: ownRuns.keep(runs.map(labelled)) };
}

let earlierDrops: Promise<unknown> = Promise.resolve();

/** Reads files, and keeps their runs among the reader's own. Drops take turns, so the last one is the newest. */
export function takeFiles(files: File[]): Promise<Taken> {
  const taken = earlierDrops.then(() => readAndKeep(files));
  earlierDrops = taken.catch(() => {});
  return taken;
}
