import { existsSync, readFileSync } from 'node:fs';
import { isResultId } from '../domain/result/id.ts';
import { excerpt } from '../domain/result/problem.ts';
import { decodeText } from '../domain/result/text.ts';

/** One id a line; `#` starts a comment. A mistyped id would do nothing, so it is an error. */
export function idsListedIn(file: string): string[] {
  const ids = (existsSync(file) ? decodeText(readFileSync(file)) : '')
    .split('\n')
    .map((line) => line.replace(/#.*/, '').trim())
    .filter(Boolean);
  const mistyped = ids.find((id) => !isResultId(id));
  if (mistyped) throw new Error(`${file}: “${excerpt(mistyped)}” is not an id of 16 hex digits.`);
  return ids;
}
