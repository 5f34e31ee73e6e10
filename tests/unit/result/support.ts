import { problemText } from '../../../src/lib/domain/result/problem.ts';
import { readResult } from '../../../src/lib/domain/result/read.ts';
import { makeResult } from '../../fixtures/generate.ts';

export const edited = (edit, options = {}) => JSON.stringify(makeResult({ ...options, edit }));

export function accepted(input) {
  const reading = readResult(input);
  if (!reading.ok) throw new Error(reading.problems.map(problemText).join('\n'));
  return reading;
}

export function refusal(input) {
  const reading = readResult(input);
  if (reading.ok) throw new Error('It was accepted.');
  return reading.problems.map(problemText).join('\n');
}
