import { describe, expect, test } from 'vitest';
import { afterEffects } from '../../../src/lib/analysis/after-effects.ts';
import { afterTitle } from '../../../src/lib/explainer/after/findings.ts';
import { workTitle } from '../../../src/lib/explainer/anatomy/textbook-comparison.ts';
import { roundsTitle, speedSentence } from '../../../src/lib/explainer/copy/rounds.ts';
import {
  averageWaitNs,
  batchSeries,
  batchTitle
} from '../../../src/lib/explainer/cross-less/batches.ts';
import { savingTitle, vdsoTitle } from '../../../src/lib/explainer/cross-less/savings.ts';
import { verdict } from '../../../src/lib/explainer/guess.ts';
import {
  languageTitle,
  measuredOperations
} from '../../../src/lib/explainer/languages/operations.ts';
import { isolationSentence } from '../../../src/lib/explainer/mitigations/isolation.ts';
import { ladderTitle } from '../../../src/lib/explainer/number/ladder.ts';
import { whyLacking } from '../../../src/lib/explainer/view.ts';
import { pathTitle, unpairedTitle } from '../../../src/lib/figures/mitigations/findings.ts';
import { makeResult, makeRun } from '../../fixtures/generate.ts';
import { plain, sweep, withCycles } from '../analysis/support.ts';

test('the ladder compares the call with its neighbours', () => {
  expect(
    ladderTitle(withCycles({ getppid_libc: 500, function_call: 5, context_switch: 4000 }))
  ).toBe(
    'A system call costs as much as 100 function calls, and a context switch costs 8× as much'
  );
  expect(verdict(10, 100)).toBe('Your guess was 10× too low.');
});

test('real work is set against the null call', () => {
  expect(workTitle(withCycles({ getppid_libc: 500, stat: 2000 }))).toContain('25% of the bill');
  expect(workTitle(withCycles({ getppid_libc: 500, stat: 490 }))).toContain('no more than');
});

test('a job in pieces is set against the job whole', () => {
  const result = makeResult();
  result.sweeps.copy_file = sweep([256, 8192], [1000, 4000]);
  expect(plain(roundsTitle(result))).toBe('The same 8 KiB takes 8× as long in 32 pieces as in one');
  expect(plain(speedSentence(result))).toContain('3.91 s with a buffer of 256 B, and 488 ms');
});

describe('a finding turns round when the machine does', () => {
  test('batching', () => {
    const result = makeResult();
    const title = (batched) => {
      result.sweeps = {
        read_loop: sweep([1, 64], [400, 400]),
        readv: sweep([1, 64], [500, batched])
      };
      return batchTitle(batchSeries(result, 'read'), 'read');
    };
    expect(title(100)).toBe('In batches of 64, readv makes each read 4× cheaper');
    expect(title(390)).toContain('save little');
    expect(averageWaitNs(11, 1000)).toBe(5e6);
  });

  test('the vDSO', () => {
    const title = (vdso) =>
      vdsoTitle(withCycles({ getppid_libc: 1, clock_gettime_vdso: vdso, clock_gettime_trap: 900 }));
    expect(title(90)).toContain('10× cheaper');
    expect(title(880)).toContain('little or nothing');
  });

  test('a saving', () => {
    expect([50, 100, 200].map((after) => savingTitle('It', 100, after))).toEqual([
      'It is 2× cheaper',
      'It makes little difference here',
      'It is 2× dearer here'
    ]);
  });

  test('a script', () => {
    const title = (perl_eval) =>
      languageTitle(
        'Perl',
        measuredOperations(withCycles({ perl_getpid: 400, perl_eval }), 'perl')
      );
    expect(title(1200)).toBe('From Perl, an empty eval costs 3× as much as a system call');
    expect(title(300)).toContain('none of these');
  });

  test('after-effects', () => {
    expect(afterTitle(afterEffects(makeResult({ mode: 'quick' }), 'pages'), 'pages')).toContain(
      'no slower'
    );
  });

  test.each([
    [{ cpu: 'skylake' }, 'does use it', 'page-table isolation', 'Three mitigations act'],
    [{ cpu: 'zen4' }, 'not in use', 'Safe RET', 'One mitigation acts'],
    [{ cpu: 'sapphire' }, 'not in use', 'IBRS', 'no mitigation with a step'],
    [{ cpu: 'neoverseN1' }, 'does not tell', 'history', 'One mitigation acts'],
    [{ cpu: 'skylake', mitigations: 'off' }, 'not in use', 'defences off', 'half of a pair'],
    [{ environment: 'sandbox' }, 'does not tell', 'does not say', 'does not say']
  ])('mitigations on %j', (options, isolation, path, unpaired) => {
    const result = makeResult({ environment: 'vm', ...options });
    expect(isolationSentence(result)).toContain(isolation);
    expect(pathTitle(result.machine)).toContain(path);
    expect(unpairedTitle(result)).toContain(unpaired);
  });
});

test('a run that lacks a probe says why', () => {
  const run = makeRun({ mode: 'quick' });
  expect(whyLacking(run, ['writev'])).toContain('a quick one');
  run.result.skipped.io_uring = 'Operation not permitted';
  expect(whyLacking(run, ['io_uring'])).toContain('Operation not permitted');
});
