import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { mainCause, suspectsHook } from '../../../src/lib/domain/program/advice.ts';
import { kindOf } from '../../../src/lib/domain/program/kinds.ts';
import { call } from '../../../src/lib/domain/program/program.ts';
import { REMEDIES } from '../../../src/lib/domain/program/remedies.ts';

const native = (path) => readFileSync(`native-bench/${path}`, 'utf8');
const cases = native('tests/advice_cases.txt').match(/^\w.*/gm);

function callOf([name, ...numbers]) {
  const [count, errors, empty, ns, savesNs] = numbers.map(Number);
  return call(name, count, { errors, empty, ns: count * ns, savesNs: count * savesNs });
}

test.each(cases)('%s', (line) => {
  const [[expected], facts, ...calls] = line.split(' | ').map((part) => part.split(' '));
  const [cpuMs, systemMs, sleeps, hookSeen, complete] = facts.map(Number);
  const times = { cpuNs: cpuMs * 1e6, systemNs: systemMs * 1e6 };
  const evidence = { calls: calls.map(callOf), ...times, sleeps, hookSeen, complete };
  expect(mainCause(evidence) + (suspectsHook(evidence) ? '+hook' : '')).toBe(expected);
});

test('the cases reach every piece of advice that the terminal can give', () => {
  const reached = new Set(cases.flatMap((line) => line.split(' ')[0].split('+')));
  expect(Object.keys(REMEDIES).filter((cause) => !reached.has(cause))).toEqual(['unnamed']);
});

test('calls are of the same kinds as in the terminal', () => {
  const lists = [...native('src/profile/calls.c').matchAll(/\[KIND_(\w+)\] =\s+"(.*)"/g)];
  expect(lists).toHaveLength(11);
  for (const [, kind, names] of lists)
    for (const name of names.split(' ')) expect(kindOf(name), name).toBe(kind.toLowerCase());
});

test.each([
  ['closing', /close_range/, /ulimit -n/],
  ['spinning', /batching is the wrong cure/i, /zero timeout/],
  ['hook', /auditctl -l/, /agent.s own calls/],
  ['paths', /strace -f -k -e trace=%file/, /TZ=/]
])('the page and the terminal both say how to follow up “%s”', (cause, ...phrases) => {
  for (const phrase of phrases) {
    expect(Object.values(REMEDIES[cause]).join(' ')).toMatch(phrase);
    expect(native('src/profile/advice.c')).toMatch(phrase);
  }
});
