import { describe, expect, test } from 'vitest';
import { readToDescribe } from '../../../src/lib/domain/result/read.ts';
import { resultText } from '../../../src/lib/domain/result/write.ts';
import { makeResult, makeResults } from '../../fixtures/generate.ts';
import { accepted, edited, refusal } from './support.ts';

const timing = { ns: 100, cycles: 300, spread_ns: 1, error_ns: 1, batches: 9 };

describe('a refusal names the field and the reason', () => {
  test.each([
    [(r) => delete r.probes.getppid_libc, 'probes.getppid_libc: is missing'],
    [(r) => (r.probes.stat.ns = '12'), 'probes.stat.ns: must be a number, not "12"'],
    [(r) => (r.probes.stat.ns = -1), 'probes.stat.ns: must be at least 0, not -1'],
    [(r) => (r.probes['<b>'] = timing), 'probes.<b>: must be lower-case'],
    [(r) => (r.machine.id = 'laptop'), 'machine.id: must be 16 lower-case hex digits'],
    [(r) => (r.submission = { name: 'x'.repeat(61) }), 'submission.name: may have 60 characters'],
    [(r) => (r.submission = { note: 'a\u202eb' }), 'submission.note: must be one line'],
    [(r) => (r.run.emulated = true), 'run.emulated: this run was emulated'],
    [(r) => (r.machine.environment.hypervisor = 'tcg'), 'this run was emulated'],
    [(r) => (r.machine.environment.sandbox = 'emulator'), 'this run was emulated'],
    [(r) => (r.run.date = '2026-02-30T00:00:00Z'), 'run.date: 2026-02-30T00:00:00Z is not on'],
    [(r) => (r.quality.clock_ghz = 0), 'quality.clock_ghz: no processor runs at 0 GHz'],
    [(r) => (r.quality.clock_ghz = 21), 'quality.clock_ghz: no processor runs at 21 GHz'],
    [(r) => (r.quality.causes = ['traced']), 'quality.disturbed: is false, yet'],
    [(r) => (r.probes.getppid_libc.ns = 0.5), 'probes.getppid_libc.ns: no processor enters'],
    [(r) => (r.probes.getppid_inline.cycles = 3), 'probes.getppid_inline.cycles: no processor'],
    [(r) => (r.probes.getppid_libc.cycles *= 5), 'cycles cannot take'],
    [(r) => (r.probes.getppid_libc.ns *= 5), 'cycles cannot take'],
    [(r) => (r.probes.getppid_libc.batches = 0), 'probes.getppid_libc.batches: is 0'],
    [(r) => (r.probes.stat.ns = 1e12), 'probes.stat.ns: one operation outlasts the whole run'],
    [(r) => (r.toggles.control.added_ns = -1e6), 'toggles.control.added_ns: saves more'],
    [(r) => (r.skipped.stat = 'no'), 'skipped.stat: is both skipped and measured'],
    [(r) => r.sweeps.copy_file.ns.pop(), 'sweeps.copy_file.ns: has 24 values for 25 sizes'],
    [(r) => (r.sweeps.writev.size = r.sweeps.writev.size.toReversed()), 'writev.size: must rise'],
    [(r) => (r.sweeps.writev.size = r.sweeps.writev.size.with(1, 1)), 'writev.size: must rise'],
    [(r) => (r.quality.kept_share = 1.1), 'quality.kept_share: must be at most 1'],
    [(r) => (r.sweeps.copy_file.ns[0] = 1), 'sweeps.copy_file.ns.0: no core copies 1 bytes'],
    [(r) => (r.probes.stat.ns = 0), 'probes.stat.ns: no processor enters'],
    [(r) => (r.probes.clock_gettime_trap.cycles = 3), 'clock_gettime_trap.cycles: no processor'],
    [(r) => (r.sweeps.writev.ns[0] = 1e12), 'sweeps.writev.ns: one operation outlasts'],
    [(r) => (r.sweeps.copy_file.unit = 'pages'), 'sweeps.copy_file.unit: must be bytes'],
    [(r) => (r.sweeps.copy_file.size = r.sweeps.copy_file.size.with(0, 0.5)), 'at least one byte'],
    [(r) => (r.run.date = '2026-02-30T10:00:00+01:00'), 'is not on the calendar'],
    [(r) => (r.submission = { name: 'a\u2028b' }), 'submission.name: must be one line'],
    [(r) => (r.sweeps.copy_file.ns[24] = 100), 'sweeps.copy_file.ns.24: no core copies 16777216']
  ])('%#', (edit, message) => expect(refusal(edited(edit))).toContain(message));

  test('a file full of faults gets a short answer', () => {
    const lines = refusal(edited((r) => r.sweeps.copy_file.ns.fill('\x1b[2J'))).split('\n');
    expect(lines).toHaveLength(11);
    expect(lines.at(-1)).toBe('And 15 more problems.');
    expect(lines.join()).not.toContain('\x1b');
  });

  test('a result too large to store is refused, so a stored one can always be read', () => {
    const grow = (r) => {
      for (let n = 0; n < 190; n++) r.skipped[`probe_${n}`] = '語'.repeat(160);
    };
    expect(refusal(edited(grow))).toMatch(/over the limit of 64 KiB/);
  });
});

describe('what is merely unusual is accepted and flagged', () => {
  const atClock = (ghz) => (r) => {
    r.quality.clock_ghz = ghz;
    for (const probe of Object.values(r.probes)) probe.ns = probe.cycles / ghz;
  };
  test.each([
    ['a tracing sandbox', edited(undefined, { ns: 40_000 }), /unusually slow/],
    ['a named sandbox', edited(undefined, { environment: 'sandbox' }), /in a sandbox/],
    ['a very fast kernel', edited(undefined, { ns: 10 }), /unusually fast/],
    ['a soft core at 50 MHz', edited(atClock(0.05)), /0.05 GHz is an unusual clock/],
    ['a core at 12 GHz', edited(atClock(12)), /12 GHz is an unusual clock/],
    ['a board with no calendar', edited(undefined, { date: '1970-01-01T00:02:00Z' }), /1970/],
    ['a date to come', edited(undefined, { date: '2999-01-01T00:00:00Z' }), /2999/],
    [
      'a clock that swung',
      edited((r) => (r.probes.getppid_libc.ns *= 9), { disturbed: true }),
      /disturbed \(busy core.*another clock/
    ],
    [
      'a disturbed run that kept no batch',
      edited((r) => (r.probes.getppid_libc.batches = 0), { disturbed: true }),
      /disturbed/
    ],
    ['a slow inline call', edited((r) => (r.probes.getppid_inline.cycles *= 3)), /over twice/],
    ['a link in the note', edited(undefined, { note: 'see https://example.com' }), /address/]
  ])('%s', (_, text, flag) => expect(accepted(text).flags.join(' ')).toMatch(flag));

  test('an ordinary run has no flags', () => {
    expect(accepted(edited(undefined)).flags).toEqual([]);
  });

  test('a crowd of varied runs is accepted whole', () => {
    for (const result of makeResults(200)) accepted(JSON.stringify(result));
  });

  test('a run of the headline alone is accepted', () => {
    const bare = (r) =>
      Object.assign(r, {
        probes: { getppid_libc: r.probes.getppid_libc },
        sweeps: {},
        toggles: {}
      });
    expect(Object.keys(accepted(edited(bare)).run.result.probes)).toEqual(['getppid_libc']);
  });
});

describe('a file from a newer syscost', () => {
  test('keeps the numbers of new probes, and nothing else that is unknown', () => {
    const text = edited((r) => {
      r.hostname = r.run.user = r.machine.serial = r.machine.cpu.path = 'SECRET';
      r.probes.futex_wake = { ...timing, comment: 'SECRET' };
      r.sweeps.copy_file.path = r.toggles.control.by = 'SECRET';
      r.machine.cpu.vendor_id = 'NewVendor';
    });
    const { result } = accepted(text).run;
    expect(result.probes.futex_wake).toEqual(timing);
    expect(JSON.stringify(result)).not.toContain('SECRET');
  });

  test('cannot reach a prototype', () => {
    const entry = JSON.stringify(timing);
    const text = edited(undefined)
      .replace('{', `{"__proto__":${entry},`)
      .replace('"probes":{', `"probes":{"__proto__":${entry},"constructor":${entry},`)
      .replace(
        '"skipped":{',
        '"skipped":{"__proto__":"x"' + (Object.keys(makeResult().skipped).length ? ',' : '')
      );
    const { run } = accepted(text);
    expect(run.result.probes.ns).toBeUndefined();
    expect(resultText(run.result)).toBe(resultText(accepted(edited(undefined)).run.result));
  });
});

test('an emulated run can be described, whatever its timings', () => {
  const text = edited((r) => Object.assign(r.run, { emulated: true, duration_s: 0 }));
  expect(readToDescribe(text).result.run.emulated).toBe(true);
});
