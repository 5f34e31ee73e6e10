import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { copyCurve } from '../../../src/lib/domain/cost/copy.ts';
import { memorable } from '../../../src/lib/domain/crowd/typical-call.ts';
import { copyTitle } from '../../../src/lib/figures/copy/copy-findings.ts';
import { averageWaitNs, batchSeries, batchTitle } from '../../../src/lib/pages/batching/batches.ts';
import {
  gainText,
  savingsOf,
  savingsTitle
} from '../../../src/lib/pages/explainer/savings/savings.ts';
import { languageTitle, measuredOperations } from '../../../src/lib/pages/scripting/operations.ts';
import { makeResult } from '../../fixtures/generate.ts';
import { plain, sweep, withCycles } from '../analysis/support.ts';

test('a number to remember is round, and never over 15% from the truth', () => {
  expect([179, 210, 74.6, 1.43, 991, 1573].map(memorable)).toEqual([200, 200, 70, 1.4, 1000, 1600]);
  fc.assert(
    fc.property(fc.double({ min: 0.1, max: 1e7, noNaN: true }), (value) => {
      expect(Math.abs(memorable(value) / value - 1)).toBeLessThanOrEqual(0.15 + 1e-9);
    }),
    { seed: 1 }
  );
});

describe('a finding turns round when the machine does', () => {
  test('the buffer to use', () => {
    const title = (ns) =>
      plain(copyTitle(copyCurve({ sweeps: { copy_file: sweep([1024, 2048, 4096], ns) } })));
    expect(title([100, 105, 200])).toBe('Use a buffer of 2 KiB: a larger one gains little');
    expect(title([100, 105, 110])).toBe('The copy is still speeding up at a buffer of 4 KiB');
  });

  test('batching, which names the device that it flatters', () => {
    const result = makeResult();
    const title = (batched) => {
      result.sweeps = {
        read_loop: sweep([1, 64], [400, 400]),
        readv: sweep([1, 64], [500, batched])
      };
      return batchTitle(batchSeries(result, 'read'), 'read');
    };
    expect(title(100)).toBe('In batches of 64, readv makes a read of /dev/zero 4× faster');
    expect(title(390)).toContain('save little');
    expect(averageWaitNs(11, 1000)).toBe(5e6);
  });

  test('fewer calls', () => {
    expect([2, 1.01, 0.5].map(gainText)).toEqual(['2× faster', 'no faster', '2× slower']);
    expect([[1.5, 20], [0.9, 20], [20], [0.9, 1]].map(savingsTitle)).toEqual([
      'Fewer calls make these jobs 1.5× to 20× faster',
      'Fewer calls make these jobs up to 20× faster',
      'Fewer calls make these jobs up to 20× faster',
      'Fewer calls make none of these jobs faster'
    ]);
    const result = withCycles({ clock_gettime_vdso: 90, clock_gettime_trap: 900 });
    result.sweeps = { sendto_loop: sweep([1, 16], [9, 8]), sendmmsg: sweep([1, 16], [9, 4]) };
    expect(savingsOf(result).map(({ gain }) => gainText(gain))).toEqual([
      '10× faster',
      '2× faster'
    ]);
  });

  test('a script', () => {
    const title = (perl_eval) =>
      languageTitle(
        'Perl',
        measuredOperations(withCycles({ perl_getpid: 400, perl_eval }), 'perl')
      );
    expect(title(1200)).toBe('From Perl, eval of an empty string costs 3× as much as getpid');
    expect(title(300)).toContain('none of these');
  });
});
