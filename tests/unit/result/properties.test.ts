import fc from 'fast-check';
import { expect, test } from 'vitest';
import { MAX_RESULT_BYTES } from '../../../src/lib/domain/result/limits.ts';
import { packResult } from '../../../src/lib/domain/result/packed.ts';
import { readResult, readToDescribe } from '../../../src/lib/domain/result/read.ts';
import { resultText } from '../../../src/lib/domain/result/write.ts';
import { makeResult } from '../../fixtures/generate.ts';
import { accepted, refusal } from './support.ts';

const check = (...parts) => fc.assert(fc.property(...parts), { seed: 20260101, numRuns: 300 });
const sample = () => makeResult({ mode: 'quick', name: 'box' });
const text = JSON.stringify(sample(), null, 1);

const pathsIn = (value) =>
  Object.entries(value ?? {}).flatMap(([key, member]) => [
    [key],
    ...(typeof member === 'object' ? pathsIn(member).map((path) => [key, ...path]) : [])
  ]);

/** Either the input is refused in words, or reading what would be stored changes nothing. */
function expectSound(input) {
  readToDescribe(input);
  const reading = readResult(input);
  if (!reading.ok) return void expect(reading.problems[0].message).toMatch(/\w.*\.$/);
  const stored = resultText(reading.run.result);
  expect(Buffer.byteLength(stored)).toBeLessThanOrEqual(MAX_RESULT_BYTES);
  expect(accepted(stored)).toEqual(reading);
  expect(accepted(packResult(reading.run.result))).toEqual(reading);
}

test('any bytes, text or JSON get a verdict', () => {
  const gzipLike = fc.uint8Array().map((bytes) => Uint8Array.of(0x1f, 0x8b, 8, ...bytes));
  const packedLike = fc.base64String().map((word) => `syscost-gz.H4sI${word}`);
  check(
    fc.oneof(fc.uint8Array(), gzipLike, packedLike, fc.string({ unit: 'binary' }), fc.json()),
    expectSound
  );
});

test('any value in any field gets a verdict, and what is stored reads back the same', () => {
  const values = fc.oneof(fc.jsonValue(), fc.double(), fc.nat(), fc.string({ unit: 'binary' }));
  check(fc.constantFrom(...pathsIn(sample())), values, (path, value) => {
    const result = structuredClone(sample());
    path.slice(0, -1).reduce((parent, key) => parent[key], result)[path.at(-1)] = value;
    expectSound(JSON.stringify(result));
  });
});

test('any edit to the text gets a verdict', () => {
  check(fc.nat(text.length), fc.nat(30), fc.string(), (at, removed, added) =>
    expectSound(text.slice(0, at) + added + text.slice(at + removed))
  );
});

test('a file cut anywhere is said to be cut off', () => {
  check(fc.integer({ min: 1, max: text.length - 1 }), (length) => {
    expect(refusal(text.slice(0, length))).toMatch(/cut off|not a whole/);
  });
});

test('a name and a note never change the id, and a timing always does', () => {
  const { id } = accepted(text).run;
  const idOf = (options) =>
    accepted(JSON.stringify(makeResult({ mode: 'quick', ...options }))).run.id;
  check(fc.string(), fc.constantFrom(...Object.keys(sample().probes)), (name, probe) => {
    expect(idOf({ name, note: name })).toBe(id);
    expect(idOf({ edit: (result) => (result.probes[probe].spread_ns += 1) })).not.toBe(id);
  });
});

test('a negative zero from printf reads as zero', () => {
  expectSound(text.replace(/"added_ns": [^,]+/, '"added_ns": -0'));
});
