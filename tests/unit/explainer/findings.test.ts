import { describe, expect, test } from 'vitest';
import { afterEffects } from '../../../src/lib/domain/cost/after-effects.ts';
import { afterTitle } from '../../../src/lib/pages/explainer/after/findings.ts';
import {
  returnSentence,
  twoWaysSentence
} from '../../../src/lib/pages/explainer/anatomy/two-ways.ts';
import { breakdownTitle } from '../../../src/lib/figures/breakdown/breakdown-findings.ts';
import { copyContrastTitle } from '../../../src/lib/figures/mitigations/pair-copy.ts';
import { placeTitle, rangeTitle } from '../../../src/lib/pages/explainer/page/range.ts';
import { roundsTitle, speedSentence } from '../../../src/lib/pages/explainer/copy/rounds.ts';
import { averageWaitNs, batchSeries, batchTitle } from '../../../src/lib/pages/batching/batches.ts';
import { savingTitle, vdsoTitle } from '../../../src/lib/pages/explainer/savings/savings.ts';
import { verdict } from '../../../src/lib/pages/explainer/guess.ts';
import { languageTitle, measuredOperations } from '../../../src/lib/pages/scripting/operations.ts';
import { isolationSentence } from '../../../src/lib/pages/explainer/mitigations/isolation.ts';
import { ladderTitle } from '../../../src/lib/pages/explainer/number/ladder.ts';
import { whyLacking } from '../../../src/lib/figures/chosen/view.ts';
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

test.each([
  ['haswell', 200, '2.5× as much as entering. One suspect.*260 cycles; the gap is 300 cycles'],
  ['sapphire', 200, 'No defence runs on the way out alone'],
  ['haswell', 400, 'no more than entering']
])('the way out on %s is explained only as far as the run can', (cpu, way_in, words) => {
  const cycles = { getppid_libc: 1000, getppid_inline: 900, invalid_number: 700, replay_verw: 260 };
  const result = withCycles({ ...cycles, way_in }, { cpu, environment: 'vm' });
  expect(plain(twoWaysSentence(result))).toMatch(new RegExp(words));
});

test('a crossing that subtraction cannot split is left to the samples, if there are any', () => {
  const cycles = { getppid_libc: 750, getppid_inline: 450, invalid_number: 300, way_in: 250 };
  const result = withCycles(cycles, { sampled: false });
  expect(twoWaysSentence(result)).toContain('cannot tell the way in from the way out');
  result.sampled = {
    event: 'cpu-clock',
    samples: 4000,
    after_syscall_share: 0.2,
    other_user_share: 0.1,
    kernel: { do_syscall_64: { share: 0.7, peak_share: 0.4 } }
  };
  expect(twoWaysSentence(result)).toContain('2× as much time on the way in');
});

test('the wrapper’s return is blamed only where jumping back is cheaper', () => {
  const sentence = (getppid_jump_back) =>
    returnSentence(withCycles({ getppid_libc: 750, getppid_inline: 450, getppid_jump_back }));
  expect(plain(sentence(460))).toContain('290 cycles cheaper');
  expect(sentence(740)).toBe('');
});

test('a part that was never measured is not called too quick', () => {
  expect(breakdownTitle(withCycles({ getppid_libc: 500 }), 'ns')).toContain(
    'did not measure its parts'
  );
});

test.each([
  [[2.5, 1.4, 1.02], 'With a 1 B buffer a copy takes 2.5× as long; at 1 MiB the price is under 5%'],
  [[2.5, 1.4, 1.2], 'no size measured brings the price under 5%'],
  [[1.01, 1, 1], 'Even with a 1 B buffer']
])('a toll of %j as the buffer grows', (ratios, title) => {
  const slowdowns = ratios.map((ratio, at) => ({ bytes: 1024 ** at, ratio }));
  expect(plain(copyContrastTitle(slowdowns))).toContain(title);
});

test('the first screen places a machine among the published figures', () => {
  expect(placeTitle(90, [40, 60, 80, 100])).toBe(
    'This machine is slower than 3 of 4 published figures'
  );
  expect(placeTitle(30, [40, 60])).toBe('This machine is faster than all 2 published figures');
  const range = { ns: { min: 70, max: 90 } };
  expect(plain(rangeTitle({ machines: 4, range }, [40, 100]))).toContain(
    'published figures run from 40 ns to 100 ns'
  );
  expect(plain(rangeTitle({ machines: 5, range }, [40, 100]))).toContain(
    '5 machines run from 70 ns to 90 ns'
  );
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
