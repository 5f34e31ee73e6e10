import fc from 'fast-check';
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { align } from '../../../src/lib/domain/trace/align.ts';
import { attributeByExperiment } from '../../../src/lib/domain/trace/attribute.ts';
import { describeTrace, readTrace } from '../../../src/lib/domain/trace/read.ts';
import { traceText } from '../../../src/lib/domain/trace/write.ts';

const text = readFileSync('results/traced/6.12_zen3_getppid_default.json', 'utf8');
const changed = (change) => {
  const trace = JSON.parse(text);
  change(trace);
  return readTrace(JSON.stringify(trace));
};

function mostInCommon([first, ...a], b) {
  if (!first) return 0;
  const at = b.indexOf(first);
  return Math.max(mostInCommon(a, b), at < 0 ? 0 : 1 + mostInCommon(a, b.slice(at + 1)));
}

test('an alignment holds every step of both once, in order, and pairs as many as are equal', () => {
  const letters = fc.array(fc.constantFrom('a', 'b', 'c'));
  const holds = fc.property(letters, letters, (a, b) => {
    const rows = align(a, b, String);
    expect(rows.flatMap(([at]) => at ?? [])).toEqual([...a.keys()]);
    expect(rows.flatMap(([, at]) => at ?? [])).toEqual([...b.keys()]);
    for (const [i, j] of rows) if (i !== null && j !== null) expect(a[i]).toBe(b[j]);
    expect(a.length + b.length - rows.length).toBe(mostInCommon(a, b));
  });
  fc.assert(holds, { seed: 14, numRuns: 50 });
});

test('the narrowest switch names an instruction, and one that no switch removes is not named', () => {
  const steps = (names) =>
    [...names].map((name) => ({ function: name, offset: 0, mnemonic: 'mov' }));
  const causes = attributeByExperiment(steps('aXbYcZd'), steps('abcd'), [
    { mitigation: 'ibrs', steps: steps('abcZd') },
    { mitigation: 'its', steps: steps('aXbcZd') }
  ]);
  expect(Object.fromEntries(causes)).toEqual({ 1: 'ibrs', 3: 'its', 5: 'unattributed' });
});

test('a trace reads back as written, however it was saved, and its functions add up', () => {
  const { trace } = readTrace(Buffer.from(`\ufeff${text.replaceAll('\n', '\r\n')}`, 'utf16le'));
  expect(traceText(trace)).toBe(text);
  const { instructions, functions } = describeTrace(trace);
  expect(instructions).toBe(360);
  expect(functions.reduce((total, each) => total + each.instructions, 0)).toBe(360);
});

test.each([
  ['a time', (trace) => (trace.ns = 80), 'ns'],
  ['operands', (trace) => (trace.steps[20][2] = 'mov %rax, %rbx'), 'steps.20.2'],
  ['no return', (trace) => (trace.steps.length = 100), 'steps'],
  ['no trap', (trace) => trace.steps.splice(0, 30), 'steps'],
  ['two calls', (trace) => trace.steps.push(...trace.steps), 'steps']
])('a trace with %s is refused', (_, change, field) => {
  expect(changed(change).problems[0].field).toBe(field);
});

test('a trace that was cut short says so', () => {
  expect(readTrace(text.slice(0, 3000)).problems[0].message).toMatch(/cut short/);
});
