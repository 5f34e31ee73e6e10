import { sum } from 'd3-array';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { packPath, unpackPath } from '../../../src/lib/data/trace-files.ts';
import { loadPaths, loadTraces } from '../../../src/lib/server/traces.ts';
import { CALL_IDS, STUDIED_CALLS } from '../../../src/lib/domain/trace/calls.ts';
import { statesOf } from '../../../src/lib/domain/trace/machine-state.ts';
import { sourceLink } from '../../../src/lib/domain/trace/names.ts';
import { nearestTrace } from '../../../src/lib/domain/trace/nearest.ts';
import {
  plannedBoots,
  plannedTraces,
  referenceCpu,
  traceId
} from '../../../src/lib/domain/trace/set.ts';
import { makeRun } from '../../fixtures/generate.ts';

const traces = loadTraces('results/traced');
const paths = loadPaths('results/traced', traces);
const path = (id) => paths.find((each) => each.id === id);
const notes = (id) => path(id).marks.flatMap(({ note }) => note ?? []);
const inTurn = (values) => values.filter((value, at) => value !== values[at - 1]);

/** An instruction that each of these mitigations runs once. Others are counted by their stretches. */
const SIGNATURES = {
  'safe-ret': (mark) => mark.mnemonic === 'ret' && mark.function.endsWith('safe_ret'),
  retpoline: (mark) => mark.mnemonic === 'call' && mark.function.includes('indirect_thunk'),
  pti: (mark) => mark.detail === 'to cr3',
  kpti: (mark) => mark.detail === 'to ttbr1_el1',
  ibrs: (mark) => mark.mnemonic === 'wrmsr',
  verw: (mark) => mark.mnemonic === 'verw',
  bhb: (mark) => mark.mnemonic === 'isb'
};

/** How often each mitigation's sequence runs in a trace. */
function times(id) {
  const { causes, marks } = path(id);
  const beginsStretch = (mark, at) => marks[at - 1]?.cause !== mark.cause;
  const count = (cause) =>
    marks.filter(
      (mark, at) => mark.cause === cause && (SIGNATURES[cause] ?? beginsStretch)(mark, at)
    ).length;
  return Object.fromEntries(causes.map(({ cause }) => [cause, count(cause)]));
}

test('the stored traces are the planned ones, recorded as planned', () => {
  expect([...traces.keys()].sort()).toEqual(plannedTraces().map(traceId).sort());
  for (const boot of plannedBoots())
    for (const call of boot.calls) {
      const trace = traces.get(traceId({ ...boot, call }));
      const cpu = { model: referenceCpu(boot.cpu).model };
      expect(trace).toMatchObject({ call, cpu, switches: boot.switches });
      expect(trace.kernel.release.startsWith(`${boot.kernel}.`)).toBe(true);
    }
});

test('the causes account for the whole difference between on and off', () => {
  for (const on of paths.filter(({ setting }) => setting === 'default')) {
    const off = path(traceId({ ...on, setting: 'off' }));
    expect(
      sum(on.causes, ({ added }) => added),
      on.id
    ).toBe(on.instructions - off.instructions);
    expect(off.causes).toEqual([]);
    // TCP's path follows the clock, so two boots can differ by a few instructions.
    const unattributed = on.causes.find(({ cause }) => cause === 'unattributed');
    expect(unattributed?.instructions ?? 0, on.id).toBeLessThan(on.call === 'tcp-write' ? 20 : 1);
    const hasExperiments = on.kernel === '6.12' && STUDIED_CALLS.includes(on.call);
    expect(on.attribution).toBe(hasExperiments ? 'experiment' : 'carried');
  }
});

test('on the Zen 3, Safe RET guards every return that a call makes with mitigations off', () => {
  for (const call of CALL_IDS.filter((id) => id !== 'clock-vdso' && id !== 'read-blocking')) {
    const { returns, branches } = path(`6.12_zen3_${call}_off`);
    const { 'safe-ret': safeReturns, retpoline = 0, verw } = times(`6.12_zen3_${call}_default`);
    expect([retpoline, verw], call).toEqual([branches, 1]);
    // One more ends the untraining at kernel entry, and a retpoline ends in one.
    expect(safeReturns, call).toBeGreaterThan(returns);
    expect(safeReturns, call).toBeLessThanOrEqual(returns + branches + 1);
  }
});

test('each CPU runs the mitigations that the real one does', () => {
  expect(times('6.12_zen3_getppid_default')).toEqual({ 'safe-ret': 12, verw: 1 });
  expect(times('6.12_haswell_getppid_default')).toEqual({ pti: 2, verw: 1, vmscape: 1 });
  expect(times('6.12_skylake_getppid_default')).toEqual({ pti: 2, ibrs: 2, verw: 1, vmscape: 1 });
  expect(Object.keys(times('6.12_icelake_getppid_default'))).toEqual(['bhi-loop', 'its']);
  expect(times('6.12_n1_getppid_default')).toEqual({ bhb: 1 });
  expect(times('6.12_n1-kpti_getppid_default')).toEqual({ bhb: 1, kpti: 2 });
  expect(times('5.10_zen3_getppid_default').retpoline).toBe(1);
  for (const { id, cpu, setting, recorded } of paths) {
    const isolates = traces.get(id).vulnerabilities.meltdown === 'Mitigation: PTI';
    if (setting === 'default' && recorded.arch === 'x86_64')
      expect(isolates).toBe(cpu === 'haswell' || cpu === 'skylake');
  }
});

test('every null call tells the same story, comes back to depth 0, and is a small file', () => {
  const story =
    'call trap arrive save enter dispatch handler leave restore depart return back'.split(' ');
  for (const each of paths.filter(({ call }) => call === 'getppid')) {
    expect(inTurn(each.marks.map(({ phase }) => phase)), each.id).toEqual(story);
    expect(each.marks[each.counted[1] - 1], each.id).toMatchObject({ depth: 0, note: 'return' });
    expect(
      notes(each.id).filter((note) => note.startsWith('dispatch')),
      each.id
    ).toHaveLength(1);
    const text = JSON.stringify(packPath(each));
    expect(gzipSync(text).length).toBeLessThan(10_000);
    expect(unpackPath(JSON.parse(text))).toEqual(each);
  }
});

test('an invalid number is turned away at the dispatch', () => {
  const phases = inTurn(path('6.12_zen3_invalid_default').marks.map(({ phase }) => phase));
  expect(phases.join(' ')).toBe(
    'call trap arrive save enter dispatch leave restore depart return back'
  );
});

test('a lecturer can point at the table, the switch, a pointer’s check and the other process', () => {
  expect(notes('5.10_zen3_getppid_default')).toContain('dispatch-table');
  expect(notes('6.12_zen3_getppid_default')).toContain('dispatch-switch');
  expect(notes('6.12_zen3_read_default')).toContain('pointer-check');
  expect(notes('6.12_zen3_invalid_default')).toContain('errno');
  expect(notes('6.12_zen3_read-blocking_off')).toContain('other-process');
  expect(notes('6.12_zen3_seccomp-argument_default')).toContain('filter');
  expect(notes('6.12_zen3_seccomp-constant_default')).not.toContain('filter');
  expect(notes('6.12_zen3_clock-vdso_default')).toEqual(['clock']);
});

test('the stack and the page tables change as the kernel changes them', () => {
  const story = (id, key) => inTurn(statesOf(path(id)).map((state) => state[key])).join(' ');
  expect(story('6.12_haswell_getppid_default', 'tables')).toBe('user kernel user');
  expect(story('6.12_haswell_getppid_default', 'stack')).toBe('user none kernel entry user');
  expect(story('6.12_n1-kpti_getppid_default', 'tables')).toBe('user kernel user');
  expect(story('6.12_n1_getppid_default', 'stack')).toBe('user kernel user');
  expect(story('6.12_zen3_getppid_default', 'level')).toBe('3 0 3');
  expect(story('6.12_zen3_read-blocking_default', 'tables')).toBe('shared other');
  expect(story('6.12_zen3_read-blocking_default', 'stack')).toMatch(
    /kernel other-kernel .*other-user$/
  );
});

test('every named kernel function of a null call links to its source', () => {
  for (const each of paths.filter(({ call }) => call === 'getppid'))
    for (const name of new Set(
      each.marks.slice(each.counted[0] + 1, each.counted[1]).map((mark) => mark.function)
    ))
      if (name !== '[generated]')
        expect(sourceLink(each, name), `${each.id} ${name}`).toMatch(/\.[chS]\?h=v[\d.]+#n\d+$/);
  expect(sourceLink(path('7.2_zen3_getppid_off'), '__do_sys_getppid')).toContain(
    '/kernel/sys.c?h=v7.2'
  );
  expect(sourceLink(path('7.2_zen3_getppid_off'), 'traced_getppid')).toBeNull();
});

test('a machine gets the trace most like it', () => {
  const { machine } = makeRun().result;
  const like = (id, cpu, release, arch = 'x86_64') => {
    const { vulnerabilities, switches } = traces.get(id);
    const kernel = { ...machine.kernel, release, vulnerabilities, switches };
    const key = nearestTrace({
      ...machine,
      arch,
      cpu: { ...machine.cpu, flags: [], ...cpu },
      kernel
    });
    return path(traceId(key)).id;
  };
  const intel = { vendor_id: 'GenuineIntel', family: 6, model: 85, stepping: 4 };
  const zen2 = { vendor_id: 'AuthenticAMD', family: 23, model: 49 };
  const n1 = { implementer: 0x41, part: 0xd0c };
  expect(like('6.12_skylake_getppid_default', intel, '6.8.0')).toBe('6.12_skylake_getppid_default');
  expect(like('6.12_zen2_getppid_off', zen2, '4.19.0')).toBe('6.12_zen2_getppid_off');
  expect(like('6.12_n1-kpti_getppid_default', n1, '7.3.1', 'aarch64')).toBe(
    '6.12_n1-kpti_getppid_default'
  );
  expect(like('6.12_n1_getppid_default', n1, '6.1.0', 'aarch64')).toBe('6.12_n1_getppid_default');
  expect(like('6.12_skylake_getppid_default', {}, '6.1.0', 'riscv64')).toBe(
    '6.12_zen3_getppid_default'
  );
});
