import { expect, test } from 'vitest';
import { describeMachine } from '../../../src/lib/domain/machine/machine.ts';
import { findPairs } from '../../../src/lib/domain/crowd/pairs.ts';
import {
  excerptOf,
  excerptsId,
  partsOf,
  readExcerpts
} from '../../../src/lib/domain/result/excerpt.ts';
import { makePair, makeResult } from '../../fixtures/generate.ts';

const result = { ...makeResult({ seed: 7, name: 'alice', note: 'on battery' }), label: 'db-7' };

test('an excerpt holds what a figure needs, and nothing of the machine unless it needs that', () => {
  const [{ result: read }] = readExcerpts(excerptsId([excerptOf(result, ['copy_file'])]));
  expect(read.probes).toEqual({ getppid_libc: result.probes.getppid_libc });
  expect(read.sweeps).toEqual({ copy_file: result.sweeps.copy_file });
  expect([read.machine.cpu.model, read.machine.kernel.release]).toEqual([null, null]);
  expect(describeMachine(read.machine).cpuName).toBe('Sender’s CPU');
});

test('not even a whole excerpt says whose it is', () => {
  const excerpt = excerptOf(result, partsOf(result));
  expect(excerpt.probes).toEqual(result.probes);
  for (const secret of ['alice', 'on battery', 'db-7', result.machine.id, result.run.date])
    expect(JSON.stringify(excerpt)).not.toContain(secret);
});

test('a pair is still one, and each side has an id that brings both', () => {
  const { on, off } = makePair({ seed: 8, cpu: 'skylake' });
  const [pair] = findPairs(
    readExcerpts(excerptsId([off, on].map((side) => excerptOf(side, partsOf(side)))))
  );
  expect(readExcerpts(pair.on.id).map((run) => run.result.probes)).toEqual([on.probes, off.probes]);
});

test('a link that was cut short holds no run', () => {
  expect(readExcerpts(excerptsId([excerptOf(result, [])]).slice(0, -40))).toEqual([]);
});
