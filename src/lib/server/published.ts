import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import * as v from 'valibot';
import { publishedSchema, type PublishedSource } from '../domain/result/published-schema.ts';
import { decodeText } from '../domain/result/text.ts';

/** What the schema cannot see: the file's name, and the references inside it. */
function crossCheck(source: PublishedSource, file: string): string[] {
  const name = basename(file, '.json');
  const problems = source.id === name ? [] : [`id: must be the file's name, "${name}"`];
  const find = (id: string) => source.syscalls.find((figure) => figure.id === id);
  source.syscalls.forEach((figure, index) => {
    if (figure.id && find(figure.id) !== figure)
      problems.push(`syscalls.${index}.id: "${figure.id}" is used twice`);
  });
  source.pairs.forEach((pair, index) => {
    const [on, off] = [find(pair.on), find(pair.off)];
    if (!on) problems.push(`pairs.${index}.on: no figure has the id "${pair.on}"`);
    if (!off) problems.push(`pairs.${index}.off: no figure has the id "${pair.off}"`);
    if (on && off && (on.unit !== off.unit || on.cpu !== off.cpu))
      problems.push(`pairs.${index}: both sides must have the same unit and cpu`);
  });
  return problems;
}

function readSource(file: string): PublishedSource {
  const refusal = (problems: string[]) =>
    new Error(problems.map((problem) => `${file}: ${problem}`).join('\n'));
  let json: unknown;
  try {
    json = JSON.parse(decodeText(readFileSync(file)));
  } catch (error) {
    throw refusal([`cannot be read as JSON (${(error as Error).message})`]);
  }
  const parsed = v.safeParse(publishedSchema, json);
  if (!parsed.success)
    throw refusal(
      parsed.issues.map((issue) => `${v.getDotPath(issue) ?? 'file'}: ${issue.message}`)
    );
  const problems = crossCheck(parsed.output, file);
  if (problems.length > 0) throw refusal(problems);
  return parsed.output;
}

/** Throws, naming the file and the field. A missing folder holds no sources. */
export function loadPublished(resultsDir: string): PublishedSource[] {
  const folder = join(resultsDir, 'published');
  if (!existsSync(folder)) return [];
  return readdirSync(folder)
    .filter((name) => name.endsWith('.json') && !name.startsWith('.'))
    .sort()
    .map((name) => readSource(join(folder, name)));
}
