import { readFileSync } from 'node:fs';
import { readCounts } from '../../../src/lib/domain/program/counts/read.ts';

export const fixture = (name) => readFileSync(`tests/fixtures/counts/${name}.txt`, 'utf8');

export function read(text) {
  const reading = readCounts(text);
  if (!reading.ok) throw new Error(reading.problems[0].message);
  return reading;
}

export const counted = (text) =>
  Object.fromEntries(read(text).calls.map(({ name, count }) => [name, count]));

export function refusal(text) {
  const reading = readCounts(text);
  return reading.ok ? 'accepted' : reading.problems[0].message;
}
