import * as v from 'valibot';
import { resultId } from './id.ts';
import { fileProblem, type Problem } from './problem.ts';
import { resultSchema, type Run } from './schema.ts';
import { decodeText } from './text.ts';

export type Reading = { ok: true; run: Run; flags: string[] } | { ok: false; problems: Problem[] };

export function readResult(input: string | Uint8Array): Reading {
  let json: unknown;
  try {
    json = JSON.parse(decodeText(input));
  } catch {
    return { ok: false, problems: [fileProblem('This is not JSON. Use the file syscost wrote.')] };
  }
  const parsed = v.safeParse(resultSchema, json);
  if (parsed.success) {
    return { ok: true, run: { id: resultId(parsed.output), result: parsed.output }, flags: [] };
  }
  const problems = parsed.issues.map((issue) => ({
    field: v.getDotPath(issue) ?? 'file',
    message: issue.message
  }));
  return { ok: false, problems };
}
