import { MAX_INPUT_BYTES } from '../result/limits.ts';
import { problemText } from '../result/problem.ts';
import type { Run } from '../result/schema.ts';

/** The runs in some files, and for each file that was refused, why. The validator loads on demand. */
export async function readDropped(files: File[]): Promise<{ runs: Run[]; refusals: string[] }> {
  const { readResults } = await import('../result/read.ts');
  const runs: Run[] = [];
  const refusals: string[] = [];
  for (const file of files) {
    const bytes = await file
      .slice(0, MAX_INPUT_BYTES + 1)
      .arrayBuffer()
      .catch(() => null);
    if (!bytes)
      refusals.push(
        `${file.name}: This cannot be read. If it is a folder, choose the files in it.`
      );
    for (const reading of bytes ? readResults(new Uint8Array(bytes)) : []) {
      if (reading.ok) runs.push(named(reading.run, file.name));
      else
        refusals.push(`${file.name}: ${reading.problems.slice(0, 3).map(problemText).join(' ')}`);
    }
  }
  return { runs, refusals };
}

/** "alice.json" and "before.json" tell runs apart where nothing else does; syscost's own names do not. */
function named({ id, result }: Run, fileName: string): Run {
  const name = fileName.replace(/\.\w+$/, '').slice(0, 60);
  if (result.submission?.name || !name || name === id || /^syscost-\d/.test(name))
    return { id, result };
  return { id, result: { ...result, submission: { name, note: result.submission?.note ?? null } } };
}
