import { sum } from 'd3-array';
import { describe, expect, test } from 'vitest';
import { firstTraces } from '../../../src/lib/pages/explainer/page/first-traces.ts';
import { heatOf, heatSentence } from '../../../src/lib/figures/call-path/heat.ts';
import { blend, mitigationTable, onOffTitle } from '../../../src/lib/figures/call-path/on-off.ts';
import {
  outline,
  placeMarks,
  pointLabels,
  rowsOf,
  waitingCallers
} from '../../../src/lib/figures/call-path/picture.ts';
import { pricedRows, priceOrigin } from '../../../src/lib/figures/call-path/prices.ts';
import { onAndOff, withChange } from '../../../src/lib/figures/call-path/traces.ts';
import {
  describeMark,
  legsOf,
  purposeLabels,
  walkTitle
} from '../../../src/lib/figures/call-path/walk.ts';
import { loadPublished } from '../../../src/lib/server/published.ts';
import { loadPaths } from '../../../src/lib/server/traces.ts';
import { align, byAddress } from '../../../src/lib/domain/trace/align.ts';
import {
  acrossCalls,
  callsTitle,
  firstShown,
  kernelsTitle
} from '../../../src/lib/pages/traces/across.ts';
import {
  differenceStarts,
  functionCounts,
  lineUp,
  pairTitle
} from '../../../src/lib/pages/traces/side-by-side.ts';
import { makeResult } from '../../fixtures/generate.ts';

const PATHS = loadPaths('results/traced');
const path = (cpu, call = 'getppid', setting = 'default', kernel = '6.12') =>
  PATHS.find(({ id }) => id === `${kernel}_${cpu}_${call}_${setting}`);
const story = (its) =>
  legsOf(its)
    .map(({ says }) => says)
    .join(' ');

describe('the picture', () => {
  test('boxes are one path, each narrowed by its gap', () => {
    expect(outline([{ from: 2, to: 3, row: 1 }], 0.25)).toBe('M2 1.07H2.75V1.93H2');
  });

  test('a function is named over the instructions of those that it called', () => {
    const rows = { user: 1, all: 4 };
    const placed = [
      ['entry', 1],
      ['dispatch.isra.0', 2],
      ['handler', 3],
      ['entry', 1]
    ].map(([name, row], at) => ({
      mark: { function: name },
      inKernel: true,
      row,
      from: at,
      to: at + 1
    }));
    expect(waitingCallers(placed, rows)).toEqual([
      { name: 'entry', row: 1, from: 1, to: 3 },
      { name: 'dispatch', row: 2, from: 2, to: 3 }
    ]);
  });

  test('in every trace, each label points at a mark of its own purpose, and the counts add up', () => {
    for (const its of PATHS) {
      const rows = rowsOf([its]);
      const placed = placeMarks(its, rows);
      expect(Math.max(...placed.map(({ row }) => row))).toBeLessThan(rows.all);
      const labels = pointLabels(placed, placed.length, purposeLabels(its));
      for (const { x, names } of labels)
        expect(names(its.marks[Math.floor(x * placed.length)]), its.id).toBe(true);
      const counted = sum(labels, ({ count }) => Number(count.replace(',', '')));
      expect(counted, its.id).toBe(its.instructions || its.purposes.work);
    }
  });
});

describe('the walk', () => {
  test('every instruction of every trace has a sentence', () => {
    for (const its of PATHS) {
      const said = its.marks.map((mark) => describeMark(its, mark).says);
      expect(said.filter((says) => !says.endsWith('.') || says.includes('undefined'))).toEqual([]);
    }
  });

  test('each architecture is told in its own words', () => {
    expect(story(path('zen3'))).toMatch(/110, in rax.*LSTAR.*system call table.*comparisons/);
    expect(story(path('n1'))).toMatch(/173, in x8.*VBAR_EL1.*system call table/);
    expect(story(path('n1'))).not.toMatch(/x86|ring|LSTAR/);
    expect(story(path('zen3', 'getppid', 'default', '5.10'))).not.toContain('comparisons');
  });

  test('errno, the pointer’s check and blocking are told by the calls that show them', () => {
    expect(story(path('zen3', 'invalid'))).toMatch(/past the end.*ENOSYS/);
    expect(story(path('zen3', 'read'))).toContain('EFAULT');
    expect(story(path('zen3', 'read-blocking'))).toMatch(/to block.*Yours is still asleep/);
    expect(story(path('zen3'))).not.toMatch(/ENOSYS|EFAULT|to block/);
  });

  test('the title counts what was asked for', () => {
    const made = { call: 'getppid', instructions: 1200, purposes: { work: 7 }, marks: [] };
    expect(walkTitle(made)).toBe('Of the 1,200 instructions in getppid, 7 do what you asked for');
  });
});

describe('samples on a path', () => {
  const share = (name, share, stage, late = false) => ({ function: name, share, stage, late });
  const its = path('zen3');
  const heat = heatOf(its, [
    share('do_syscall_64', 0.2, 'way-in', true),
    share('__task_pid_nr_ns', 0.1, 'handler'),
    share('audit_reset_context', 0.05, 'handler'),
    share('[after syscall]', 0.6, 'way-out', true),
    share('[user code]', 0.05, 'user')
  ]);

  test('late samples stand for the whole stretch with interrupts off', () => {
    expect(heat.stretches.map(({ share, late }) => [share.toFixed(2), late])).toEqual([
      ['0.20', true],
      ['0.10', false],
      ['0.60', true]
    ]);
    expect(heatSentence(heat, its, its.counted[1] - 1)).toMatch(
      /^60% .* somewhere in this stretch/
    );
    expect(heat.byFunction.has('do_syscall_64')).toBe(false);
  });

  test('what the reference path lacks is kept apart, and nothing is scaled to fit', () => {
    expect(heat.elsewhere).toBe(0.05);
    expect(sum(heat.density)).toBeCloseTo(0.95);
    expect(heatOf(its, [])).toBeNull();
  });
});

describe('on against off', () => {
  const [on, off] = [path('haswell'), path('haswell', 'getppid', 'off')];
  const published = loadPublished('results');

  test('each end of the switch is exactly its own trace', () => {
    const [aligned, rows] = [align(on.marks, off.marks, byAddress), rowsOf([on, off])];
    const at = (share) => blend(on, off, aligned, rows, share);
    expect(at(1)).toEqual(placeMarks(on, rows));
    expect(at(0).map(({ mark, to }) => [mark.function, mark.mnemonic, to])).toEqual(
      off.marks.map((mark, place) => [mark.function, mark.mnemonic, place + 1])
    );
    expect(at(0.5).at(-1).to).toBe((on.marks.length + off.marks.length) / 2);
  });

  test('the title names what was added', () => {
    const causes = [
      { cause: 'pti', instructions: 12 },
      { cause: 'unattributed', instructions: 1 }
    ];
    expect(onOffTitle({ cpu: 'haswell', instructions: 111, causes }, { instructions: 100 })).toBe(
      'On Intel Haswell, mitigations add 11 instructions to a call of 100: page-table isolation'
    );
  });

  test('the table accounts for every instruction that was added', () => {
    const { rows } = mitigationTable(on, makeResult().machine);
    expect(sum(rows, (row) => Number(row[2]))).toBe(on.instructions - off.instructions);
  });

  test('a cost counts as often as it runs, and another CPU’s says so', () => {
    const price = (cpu, id) =>
      pricedRows(path(cpu), makeResult({ cpu: 'skylake' }), published).find((row) => row.id === id)
        .price;
    expect(price('skylake', 'pti').cycles).toBe(2 * 191);
    expect(priceOrigin(price('skylake', 'pti'))).toBe('published for Skylake');
    expect(priceOrigin(price('haswell', 'pti'))).toBe('published for Broadwell, another CPU');
    expect(priceOrigin(price('zen3', 'registers'))).toBe('replayed on Skylake, another CPU');
    expect(price('zen3', 'verw')).toBeNull();
    expect(price('n1', 'bhb')).toBeNull();
  });
});

describe('choosing and comparing', () => {
  test('a change keeps all that it can', () => {
    expect(withChange(PATHS, path('zen2', 'getppid', 'off', '5.10'), { cpu: 'n1' }).id).toBe(
      '6.12_n1_getppid_off'
    );
    expect(withChange(PATHS, path('n1'), { call: 'stat' }).id).toBe('6.12_zen3_stat_default');
    expect(onAndOff([path('n1')], path('n1'))).toEqual([]);
  });

  test('a site without traces carries none', () => {
    expect(firstTraces([], null, () => expect.unreachable())).toEqual({ index: [], paths: [] });
    expect(firstShown([])).toEqual([]);
  });

  test('a trace does not differ from itself, and differs from its other half by what was added', () => {
    const [on, off] = [path('zen3'), path('zen3', 'getppid', 'off')];
    expect(differenceStarts(lineUp(on, on))).toEqual([]);
    expect(
      differenceStarts([
        [0, 0],
        [1, null],
        [2, null],
        [null, 1],
        [3, 2]
      ])
    ).toEqual([1, 3]);
    const added = on.instructions - off.instructions;
    expect(sum(functionCounts(on, off), ([, a, b]) => a - b)).toBe(added);
    expect(pairTitle(off, on)).toBe(
      `The kernel runs ${added} instructions more with default mitigations than with mitigations off`
    );
  });

  test('titles follow the counts', () => {
    const series = (...counts) =>
      counts.map((instructions, at) => ({ kernel: ['5.10', '6.1', '7.2'][at], instructions }));
    expect(kernelsTitle(series(200, 290, 300))).toBe(
      'From Linux 5.10 to 7.2 the null call grew from 200 to 300 instructions, with the largest step at 6.1'
    );
    expect(kernelsTitle(series(300, 250, 200))).toMatch(/shrank from 300 to 200 instructions$/);
    expect(callsTitle(acrossCalls(PATHS, 'off'))).toMatch(
      /one-byte read runs [\d.]+× as many.*stat [\d.]+×/
    );
  });
});
