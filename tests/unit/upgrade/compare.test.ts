import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import {
  cautions,
  headlineFinding,
  judgedIn,
  differences
} from '../../../src/lib/domain/crowd/comparison.ts';
import { probeChanges } from '../../../src/lib/domain/cost/change.ts';
import { resultId } from '../../../src/lib/domain/result/id.ts';
import { report } from '../../../src/lib/domain/crowd/upgrade/report.ts';
import { compareRuns } from '../../../src/lib/domain/crowd/upgrade/regression.ts';
import { workloadChange } from '../../../src/lib/domain/crowd/upgrade/workload.ts';
import { programFrom } from '../../../src/lib/domain/program/program.ts';
import { makeResult } from '../../fixtures/generate.ts';

let state = 7;
const uniform = () => (state = (state * 48271) % 2147483647) / 2147483647;
const normal = () => Math.sqrt(-2 * Math.log(uniform())) * Math.cos(2 * Math.PI * uniform());

const HOST = makeResult({ seed: 3, environment: 'vm' });

/** Another run of a host. Its headline scatters by `scatter`, its other probes by three times that. */
function rerun({ host = HOST, slower = 1, clock = 1, scatter = 0, only, ...rest } = {}) {
  const probes = Object.entries(host.probes).map(([id, timing]) => {
    const factor =
      (only && !only.test(id) ? 1 : slower) *
      Math.exp(normal() * scatter * (id === 'getppid_libc' ? 1 : 3));
    const ns = (timing.ns * factor) / clock;
    const cycles = timing.cycles * factor;
    return [id, { ...timing, ns, cycles, error_ns: ns * 0.005, error_cycles: cycles * 0.005 }];
  });
  const quality = { ...host.quality, clock_ghz: host.quality.clock_ghz * clock };
  return { ...host, quality, probes: Object.fromEntries(probes), ...rest };
}
const runs = (count, options) => Array.from({ length: count }, () => rerun(options));
const trials = (count, trial) => Array.from({ length: count }, trial).filter(Boolean).length;
const verdictOf = (before, after, failAbovePercent, gate) =>
  compareRuns({ before, after }, { failAbovePercent, ...gate }).verdict;

test.each([1, 3])(
  'with %i a side, unchanged runs pass 19 times in 20, on every probe at once',
  (count) => {
    const alarms = trials(100, () => {
      const [before, after] = [0, 1].map(() =>
        runs(count, { scatter: 0.008, clock: 1 + normal() * 0.03 })
      );
      const [{ verdict, probes }] = compareRuns({ before, after }).machines;
      expect(probes.length).toBeGreaterThan(50);
      return verdict !== 'not slower' || probes.some((probe) => probe.verdict !== 'same');
    });
    expect(alarms).toBeLessThanOrEqual(5);
  }
);

test('8% slower is caught with three runs a side, even behind a faster clock', () => {
  const caught = trials(
    60,
    () =>
      verdictOf(
        runs(3, { scatter: 0.008 }),
        runs(3, { scatter: 0.008, slower: 1.08, clock: 1.1 })
      ) === 'slower'
  );
  expect(caught).toBeGreaterThanOrEqual(58);
});

test.each([
  [1.08, 3, 5, 'slower'],
  [1.08, 3, 10, 'not slower'],
  [0.8, 3, 0, 'not slower'],
  [1.03, 1, 0, 'not slower'],
  [1.2, 1, 0, 'slower']
])(
  '%s times the cost, with %i a side and %s percent allowed: %s',
  (slower, count, percent, verdict) => {
    expect(verdictOf(runs(count), runs(count, { slower }), percent)).toBe(verdict);
  }
);

test('scattered runs cannot tell, and disturbed ones are left out', () => {
  expect(verdictOf(runs(2), [rerun({ slower: 0.9 }), rerun({ slower: 1.1 })])).toBe('cannot tell');
  const disturbed = rerun({ slower: 1.4, quality: { ...HOST.quality, disturbed: true } });
  expect(verdictOf(runs(3), [...runs(2), disturbed])).toBe('not slower');
  expect(compareRuns({ before: runs(3), after: [disturbed] }).machines[0]).toMatchObject({
    verdict: 'cannot tell',
    reason: expect.stringContaining('--until-quiet')
  });
});

const NETWORK = { slower: 1.5, only: /^tcp|epoll_wait|context_switch/ };

test.each([1, 3])('with %i a side, slower TCP fails though the null call is unchanged', (count) => {
  const sides = { before: runs(count), after: runs(count, NETWORK) };
  const comparison = compareRuns(sides, { failAbovePercent: 10 });
  expect(comparison.verdict).toBe('slower');
  expect(comparison.machines[0].failed).toEqual(
    expect.arrayContaining(['tcp_write', 'epoll_wait'])
  );
  expect(verdictOf(sides.before, sides.after, 10, { nullCallOnly: true })).toBe('not slower');
});

test('an operation that is much slower in only some runs is no pass', () => {
  expect(verdictOf(runs(3), [...runs(2, NETWORK), rerun()], 10)).toBe('cannot tell');
});

test('replays and interpreters are neither judged nor shown, unless every probe is asked for', () => {
  const after = runs(3, { slower: 3, only: /^(replay|perl|python)/ });
  const comparison = compareRuns({ before: runs(3), after });
  expect(comparison.verdict).toBe('not slower');
  expect(report(comparison, 'text')).not.toMatch(/replay|Perl|Python/);
  expect(report(comparison, 'text', true)).toMatch(/replay.*slower/);
});

test('quick runs say how little they let the gate judge', () => {
  const quick = runs(1, { host: makeResult({ mode: 'quick' }) });
  expect(report(compareRuns({ before: quick, after: quick }), 'text')).toMatch(
    /Only \d of.*--quick/
  );
});

test.each([1, 3])('with %i a side, whole runs that settle at one of two costs pass', (count) => {
  const host = makeResult({ seed: 3, cpu: 'zen3' });
  const settled = () => rerun({ host, scatter: 0.004, slower: uniform() < 0.5 ? 1 : 1.032 });
  const side = () => Array.from({ length: count }, settled);
  expect(trials(60, () => verdictOf(side(), side()) !== 'not slower')).toBeLessThanOrEqual(3);
});

test('different CPUs are judged in time, though their cycles are the same', () => {
  const other = { machine: makeResult({ seed: 4, cpu: 'neoverseN1' }).machine, clock: 0.5 };
  expect(compareRuns({ before: runs(3), after: runs(3, other) }).machines).toMatchObject([
    { verdict: 'slower', headline: { unit: 'ns', ratio: expect.closeTo(2) } }
  ]);
});

describe('a workload', () => {
  const calls = (text) => programFrom(text).calls;
  const changeOf = (text, after = runs(3, NETWORK)) =>
    workloadChange({ calls: calls(text) }, { before: runs(3), after });
  const gated = (text, cpuNs) =>
    verdictOf(runs(3), runs(3, NETWORK), 10, { workload: { calls: calls(text), cpuNs } });
  const tcpNs = 1000 * HOST.probes.tcp_write.ns;

  test('is priced by its targets, and its change is put down to the calls that cause it', () => {
    const change = changeOf('trace,write@file*3000,write@TCP socket*1000,ioctl*1000');
    expect(change).toMatchObject({ changeNs: expect.closeTo(tcpNs / 2), coverage: 0.8 });
    expect(change.calls[0]).toMatchObject({ target: 'TCP socket', operation: 'tcp_write' });
    expect([change.lowNs < change.changeNs, change.changeNs < change.highNs]).toEqual([true, true]);
  });

  test('is a share of its CPU time on the first machine, wherever it was profiled', () => {
    const profiled = {
      calls: calls('trace,write@TCP socket*1000*0*0*9000000000'),
      cpuNs: 9e9 + tcpNs
    };
    const change = workloadChange(profiled, { before: runs(3), after: runs(3, NETWORK) });
    expect(change.changeNs / change.ofNs).toBeCloseTo(0.25);
  });

  test('has a range that covers both files and sockets when it is a bare count', () => {
    expect(changeOf('name,write*1000').changeNs).toBeCloseTo(0);
    expect(changeOf('name,write*1000').highNs).toBeGreaterThan(tcpNs / 2);
    expect(changeOf('name,write*1000,epoll_wait*500').calls[0].operation).toBe('tcp_write');
  });

  test('is priced only by operations that both sides measured', () => {
    const quick = runs(1, { host: makeResult({ seed: 3, environment: 'vm', mode: 'quick' }) });
    expect(changeOf('name,sendto*1000', quick)).toMatchObject({
      coverage: 0,
      calls: [{ operation: 'getppid_libc' }]
    });
  });

  test.each([
    ['trace,write@TCP socket*1000', 2 * tcpNs, 'slower'],
    ['trace,write@TCP socket*1000', 10 * tcpNs, 'not slower'],
    ['trace,write@file*1000', undefined, 'not slower'],
    ['name,write*1000', undefined, 'cannot tell'],
    ['name,ioctl*1000', undefined, 'cannot tell']
  ])('%s with a CPU time of %s decides the gate: %s', (text, cpuNs, verdict) =>
    expect(gated(text, cpuNs)).toBe(verdict)
  );

  test('passes 19 times in 20 on an unchanged machine', () => {
    const workload = { calls: calls('name,read*900,write*900,epoll_wait*400,futex*50') };
    const side = () => runs(1, { scatter: 0.008, slower: 1 + normal() * 0.015 });
    const alarms = trials(100, () => verdictOf(side(), side(), 0, { workload }) !== 'not slower');
    expect(alarms).toBeLessThanOrEqual(5);
  });
});

test('a probe that a new method moved is not compared across it', () => {
  const [{ probes }] = compareRuns({
    before: runs(1, { method: 1 }),
    after: runs(1, { method: 2 })
  }).machines;
  expect(probes.map(({ probe }) => probe)).toContain('getppid_libc');
  expect(probes.map(({ probe }) => probe)).not.toContain('getppid_inline');
});

describe('several hosts', () => {
  const host = (id, cpu) => makeResult({ seed: 3, machineId: id.repeat(16), cpu });
  const [a, b, c] = [host('a', 'zen3'), host('b', 'skylake'), host('c', 'zen3')];

  test('are matched by machine, a row each', () => {
    const comparison = compareRuns({
      before: [
        ...runs(3, { host: a, label: 'web|1' }),
        ...runs(3, { host: b }),
        rerun({ host: c, label: 'old' })
      ],
      after: [...runs(3, { host: b, label: '@db', slower: 1.1 }), ...runs(3, { host: a })]
    });
    expect(comparison).toMatchObject({
      verdict: 'slower',
      machines: [
        { name: '@db', verdict: 'slower' },
        { name: 'web|1', verdict: 'not slower' }
      ],
      unmatched: [{ name: 'old', side: 'before' }]
    });
    expect(report(comparison, 'text')).toMatch(/^Slower on 1 of 2 machines/);
    expect(report(comparison, 'markdown')).toContain('| web\\|1 |');
    expect(report(comparison, 'markdown')).not.toContain('@db');
  });

  test('whose ids are new at each run are matched by label, or else by CPU', () => {
    const match = (label) =>
      compareRuns({ before: [rerun({ host: a, label })], after: [rerun({ host: c, label })] });
    expect(match('ci').matchedBy).toBe('label');
    expect(report(match(undefined), 'text')).toContain('matched by CPU model');
  });
});

describe('the compare page', () => {
  const [base, hurried] = [rerun(), rerun({ clock: 1.065 })];

  test('tells a faster clock from a cheaper call', () => {
    expect(headlineFinding([base, hurried], 'ns')).toBe(
      'A system call on B costs about the same as on A, in cycles; B’s clock ran 6.5% faster'
    );
    for (const unit of ['ns', 'cycles'])
      expect(
        probeChanges([base], [hurried], { unit: judgedIn([base, hurried], unit) }).filter(
          ({ verdict }) => verdict !== 'same'
        )
      ).toEqual([]);
  });

  test('takes neither one name for one CPU, nor one boot setting for the same mitigations', () => {
    const edit = ({ machine }) => (machine.cpu.model_name = 'Intel Xeon');
    const two = ['skylake', 'icelake'].map((cpu) => makeResult({ cpu, edit }));
    expect(judgedIn(two, 'ns')).toBe('ns');
    expect(cautions(two).join()).toContain('differ in CPU and the mitigations running');
    expect(differences(two).same.map(({ label }) => label)).not.toContain('Mitigations');
  });

  test('names the fastest and the slowest of several, and what clouds the gap', () => {
    const slow = rerun({ slower: 1.3, quality: { ...HOST.quality, disturbed: true } });
    expect(headlineFinding([rerun({ slower: 1.1 }), slow, base], 'cycles')).toBe(
      'A system call on B costs 30% more than on C, in cycles'
    );
    expect(cautions([base, slow])).toEqual(['B was disturbed, and may read high.']);
  });
});

test('the command answers by its exit code, and a label is never stored', () => {
  const cwd = mkdtempSync(join(tmpdir(), 'compare '));
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  const save = (name, options) =>
    writeFileSync(
      join(cwd, name),
      JSON.stringify({ ...makeResult({ seed: 3, ...options }), label: 'secret-host' })
    );
  save('a.json', { ns: 200 });
  save('b.json', { ns: 260 });
  save('busy.json', { ns: 260, disturbed: true });
  const results = (...args) =>
    spawnSync(process.execPath, [resolve('bin/cost-of-a-syscall.js'), 'results', ...args], {
      cwd,
      encoding: 'utf8',
      env: { ...process.env, INIT_CWD: cwd, RESULTS_DIR: 'kept' }
    });

  const slower = results('compare', '--before', 'a.json', 'a.json', '--json', '--after', 'b.json');
  expect(slower.status).toBe(1);
  expect(JSON.parse(slower.stdout).machines).toMatchObject([
    { name: 'secret-host', runs: { before: 1, after: 1 } }
  ]);
  expect(
    results('compare', '--fail-above', '50', '--before', 'a.json', '--after', 'b.json').status
  ).toBe(0);
  expect(results('compare', '--before', 'a.json', '--after', 'busy.json').status).toBe(3);
  expect(results('compare', '--before', 'a.json', '--after', 'absent.json')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('absent.json')
  });
  writeFileSync(join(cwd, 'count.txt'), '@[getpid]: 1000000');
  const sides = ['--before', 'a.json', '--after', 'b.json'];
  expect(results('compare', '--profile', 'count.txt', ...sides)).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('time in system calls changes by +30%')
  });
  expect(results('compare', '--profile', 'a.json', ...sides).status).toBe(2);
  expect(results('compare', '--sideways').status).toBe(2);

  results('add', 'a.json');
  const [stored] = readdirSync(join(cwd, 'kept/measured'));
  expect(stored).toBe(`${resultId(makeResult({ seed: 3, ns: 200 }))}.json`);
  expect(readFileSync(join(cwd, 'kept/measured', stored), 'utf8')).not.toContain('secret-host');
});
