import { expect, test } from 'vitest';
import {
  between,
  codec,
  flag,
  indexIn,
  oneOf,
  parametersIn,
  parametersText,
  several,
  words
} from '../../../src/lib/ui/codec.ts';

const { read, write } = codec({
  batch: oneOf([1, 8, 32], 8),
  zoom: between(0, 100, 50),
  step: indexIn(4, 1),
  q: words(),
  all: flag,
  pick: several(2)
});
const USUAL = { batch: 8, zoom: 50, step: 1, q: '', all: false, pick: [] };

test('a state comes back from its address, whatever its text', () => {
  const state = {
    batch: 32,
    zoom: 0,
    step: 0,
    q: 'a&b=c #1, 50% é+',
    all: true,
    pick: ['x', 'y,z']
  };
  expect(read(parametersIn(parametersText(write(state))))).toEqual(state);
});

test('only what has changed is written', () => {
  expect(parametersText(write(USUAL))).toBe('');
  expect(parametersText(write({ ...USUAL, step: 3 }))).toBe('step=3');
});

test.each([
  'batch=-3&zoom=101&step=4',
  'batch=<b>&zoom=&step=1.5&all=yes',
  'zoom=NaN&step=-1&pick=&__proto__=1&%'
])('nonsense changes nothing: %s', (search) => {
  expect(read(parametersIn(search))).toEqual(USUAL);
});
