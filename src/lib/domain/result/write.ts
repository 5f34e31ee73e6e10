import type { Result } from './schema.ts';

const isObject = (value: unknown): value is object =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

function layOut(value: unknown, indent: string): string {
  if (Array.isArray(value)) return `[${value.map((item) => JSON.stringify(item)).join(', ')}]`;
  if (!isObject(value)) return JSON.stringify(value);
  const members = Object.entries(value).filter(([, member]) => member !== null);
  if (members.length === 0) return '{}';
  const lines = members.map(([key, member]) => `"${key}": ${layOut(member, `${indent}  `)}`);
  if (members.every(([, member]) => ['number', 'boolean'].includes(typeof member)))
    return `{ ${lines.join(', ')} }`;
  return `{\n${lines.map((line) => `${indent}  ${line}`).join(',\n')}\n${indent}}`;
}

/** The file as it is stored and published: a timing or a column to a line, unknown facts and the label left out. */
export const resultText = (result: Result) => `${layOut({ ...result, label: null }, '')}\n`;

const LONGEST_NUMBER = 26;
const LONGEST_ESCAPE = 6;
const LONGEST_MARGIN = 16;

/** Never less than the bytes that `layOut` gives, and far quicker to find. */
function sizeBound(value: unknown): number {
  if (typeof value === 'string') return LONGEST_ESCAPE * value.length + LONGEST_MARGIN;
  if (Array.isArray(value)) return value.reduce((sum, item) => sum + sizeBound(item), 2);
  if (!isObject(value)) return LONGEST_NUMBER;
  return Object.entries(value).reduce(
    (sum, [key, member]) => sum + key.length + LONGEST_MARGIN + sizeBound(member),
    LONGEST_MARGIN
  );
}

export const fitsIn = (result: Result, bytes: number) =>
  sizeBound(result) <= bytes || new TextEncoder().encode(resultText(result)).length <= bytes;
