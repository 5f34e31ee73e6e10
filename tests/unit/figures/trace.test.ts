import { sum } from 'd3-array';
import { describe, expect, test } from 'vitest';
import { limitsBetween } from '../../../src/lib/domain/trace/limits.ts';
import { tracesShowing } from '../../../src/lib/domain/trace/nearest.ts';
import { REFERENCE_CPUS, traceId } from '../../../src/lib/domain/trace/set.ts';
import { describeMark } from '../../../src/lib/figures/call-path/marks.ts';
import { outlineTable, outlineTitle } from '../../../src/lib/figures/call-path/outline.ts';
import { framesOf } from '../../../src/lib/figures/call-path/picture.ts';
import { legsOf, nextStop } from '../../../src/lib/figures/call-path/walk.ts';
import { acrossCalls, acrossCpus, acrossKernels } from '../../../src/lib/pages/traces/across.ts';
import {
  differenceStarts,
  functionTable,
  isCounted,
  lineUp,
  optionsFor,
  pairTitle,
  PART_IDS,
  PARTS,
  sideCounts,
  substitutesBetween
} from '../../../src/lib/pages/traces/side-by-side.ts';
import { loadPaths } from '../../../src/lib/server/traces.ts';
import { makeResult } from '../../fixtures/generate.ts';

const PATHS = loadPaths('results/traced');
const byId = (id) => PATHS.find((its) => its.id === id);
const path = (cpu, call = 'getppid', setting = 'default', kernel = '6.12') =>
  byId(traceId({ kernel, cpu, call, setting }));
const story = (its) =>
  legsOf(its)
    .map(({ says }) => says)
    .join(' ');

test('the stages of a call add up to its title, with two instructions in the mode switch', () => {
  for (const its of PATHS.filter(({ instructions }) => instructions > 0)) {
    const counts = Object.fromEntries(outlineTable(its).rows);
    expect(counts['Mode switch'], its.id).toBe(2);
    expect(sum(Object.values(counts)), its.id).toBe(its.instructions);
    expect(outlineTitle(its)).toContain(`${its.instructions.toLocaleString('en')} instructions`);
  }
});

describe('the walk', () => {
  test('a function’s box covers those that it called, and its mitigation’s thunk', () => {
    const placed = [
      ['entry', 0],
      ['dispatch.isra.0', 1],
      ['handler', 2],
      ['return_thunk', 2, 'safe-ret'],
      ['entry', 0]
    ].map(([name, row, cause], from) => {
      return { mark: { function: name, cause }, inKernel: true, row, from, to: from + 1 };
    });
    expect(framesOf(placed, { user: 0, all: 3 })).toMatchObject([
      { name: 'entry', from: 0, to: 5 },
      { name: 'dispatch', from: 1, to: 4 },
      { name: 'handler', from: 2, to: 4 }
    ]);
  });

  test('every instruction of every trace has a sentence', () => {
    const said = new Set(PATHS.flatMap(({ marks }) => marks.map((its) => describeMark(its).says)));
    expect([...said].filter((says) => !says.endsWith('.') || says.includes('undefined'))).toEqual(
      []
    );
  });

  test('only a call that blocks tells of blocking', () => {
    expect(story(path('zen3', 'read-blocking'))).toMatch(/blocks.*Yours is still asleep/);
    expect(story(path('zen3'))).not.toMatch(/blocks|asleep/);
  });

  test('stops go round at the ends', () => {
    const from = (at, direction) => nextStop([0, 5, 9], at, direction);
    expect([from(5, 1), from(9, 1), from(5, -1), from(0, -1)]).toEqual([9, 0, 0, 9]);
  });
});

describe('two traces', () => {
  test.each([
    [path('zen3'), path('zen3', 'getppid', 'off')],
    [path('zen3', 'invalid'), path('zen3', 'read')],
    [path('zen3', 'tcp-write'), path('n1')]
  ])('have columns and differences that add up to the title: %#', (a, b) => {
    const { rows } = functionTable(a, b);
    expect([1, 2].map((side) => sum(rows, (row) => row[side]))).toEqual([
      a.instructions,
      b.instructions
    ]);
    const own = ({ marks }, side) =>
      lineUp(a, b).filter((pair) => pair[1 - side] === null && isCounted(marks[pair[side]])).length;
    expect(pairTitle(a, b)).toContain(
      ` ${Math.abs(own(a, 0) - own(b, 1)).toLocaleString('en')} instructions more`
    );
  });

  test('a picker changes nothing that its option does not name', () => {
    for (const from of PATHS)
      for (const part of PART_IDS)
        for (const { id, value, label } of optionsFor(PATHS, from, part)) {
          const to = byId(id);
          if (value === from[part]) expect(to).toBe(from);
          for (const other of PART_IDS.filter((each) => to[each] !== from[each]))
            expect(label).toContain(PARTS[other].nameOf(to));
        }
  });

  test('the VERW that Linux 7.2 lacks is put down to the emulator', () => {
    const between = (cpu, setting) =>
      limitsBetween(path(cpu, 'getppid', setting), path(cpu, 'getppid', setting, '7.2'));
    expect(between('zen3', 'default')).toMatchObject([{ says: expect.stringContaining('VERW') }]);
    expect([...between('zen3', 'off'), ...between('skylake', 'default')]).toEqual([]);
  });

  test('PCID is mentioned when just one of the two isolates its page tables', () => {
    const mentions = (...settings) =>
      limitsBetween(...settings.map((setting) => path('skylake', 'getppid', setting))).length;
    expect([mentions('default', 'no-pti'), mentions('no-verw', 'off')]).toEqual([1, 1]);
    expect([mentions('default', 'no-verw'), mentions('no-pti', 'off')]).toEqual([0, 0]);
  });

  test('a loop that both run from different copies of arm64’s vectors is no difference', () => {
    const [a, b] = [path('n1-kpti'), path('n1-kpti', 'getppid', 'no-kpti')];
    const alone = lineUp(a, b).flatMap(([at, other]) => (other === null ? a.marks[at] : []));
    expect([...new Set(alone.map(({ cause }) => cause))]).toEqual(['kpti']);
  });

  test('a mitigation that another replaces keeps its one count, and the pair says why', () => {
    const [on, less] = [path('zen2'), path('zen2', 'getppid', 'no-safe-ret')];
    const [{ added }] = on.causes;
    const rest = added - (on.instructions - less.instructions);
    expect(substitutesBetween(less, on).join()).toMatch(RegExp(`adds ${added} .* adds ${rest} `));
    expect(substitutesBetween(on, path('zen2', 'getppid', 'off'))).toEqual([]);
    const { machine } = makeResult({ cpu: 'zen2' });
    const [a, b] = tracesShowing('safe-ret', machine).map((key) => byId(traceId(key)));
    expect([a.id, a.instructions - b.instructions]).toEqual([on.id, added]);
  });

  test('the vDSO’s instructions are counted where they run', () => {
    const vdso = path('zen3', 'clock-vdso');
    expect(sideCounts(vdso, [], 'B')).toContain(`${vdso.marks.length} instructions in user space`);
    for (const other of [path('zen3'), path('zen3', 'clock-vdso', 'off')])
      expect(pairTitle(vdso, other)).toContain('never enters the kernel');
  });

  test('a mitigation’s link opens on an instruction of its own', () => {
    for (const { arch, experiments } of REFERENCE_CPUS)
      for (const id of Object.keys(experiments)) {
        const { machine } = makeResult({ cpu: arch === 'x86_64' ? 'skylake' : 'neoverseN1' });
        const [on, off] = tracesShowing(id, machine).map((key) => byId(traceId(key)));
        const aligned = lineUp(on, off);
        expect(on.marks[aligned[differenceStarts(aligned)[0]][0]]?.cause, id).toBe(id);
      }
    expect(tracesShowing('eibrs', makeResult().machine)).toBeNull();
  });
});

test('a bar is the call with mitigations off, and what they add', () => {
  const { rows, title } = acrossCpus(PATHS);
  const expected = REFERENCE_CPUS.map(({ id }) => {
    const [on, off] = [path(id).instructions, path(id, 'getppid', 'off').instructions];
    return [off, on - off];
  });
  expect(rows.map(({ segments }) => segments.map(({ value }) => value))).toEqual(expected);
  const added = expected.map(([, count]) => count);
  expect(title).toContain(`${Math.min(...added)} to ${Math.max(...added)} instructions`);
  expect(acrossKernels(PATHS).rows).toHaveLength(4);
  expect(acrossCalls(PATHS).title).toMatch(/a write to a TCP socket, runs \d+×/);
});
