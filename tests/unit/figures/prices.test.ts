import { describe, expect, it } from 'vitest';
import { byOperation } from '$lib/domain/cost/by-operation.ts';
import { ALL } from '$lib/domain/cost/operations.ts';
import {
  findingOf,
  mitigationsSentence,
  pricesOf,
  rateText,
  shareText
} from '$lib/figures/prices/prices.ts';
import { asMarkdown } from '$lib/pages/prices/markdown.ts';
import { makeRun, makeRuns } from '../../fixtures/generate.ts';
import { causesOf } from '../../fixtures/reference.ts';
import { plain } from '../analysis/support.ts';

function viewOf(run, ...cpus) {
  const rows = [run, ...cpus];
  return { run, rows, overview: { defaultRun: cpus[0], cpus }, causes: causesOf(rows) };
}

const priceIn = (view, id) => pricesOf(view, [id])[0];

/** A full run whose named probes take so many nanoseconds, or are missing if null. */
const runOf = (cpu, times = {}, options = {}) =>
  makeRun({
    cpu,
    ns: 200,
    ...options,
    edit({ probes }) {
      for (const [id, ns] of Object.entries(times))
        if (ns === null) Reflect.deleteProperty(probes, id);
        else probes[id].ns = ns;
    }
  });

/** A part as `byOperation` gives it, in percentages. */
const part = (kind, share, low, high) => ({
  kind,
  share: share / 100,
  range: [low / 100, high / 100]
});

describe('the price list', () => {
  it('gives the chosen run’s own times, cheapest first, whatever the machine', () => {
    const [other, ...runs] = makeRuns(12);
    for (const run of runs) {
      const view = viewOf(run, other);
      const own = pricesOf(view, ALL).filter(({ isBorrowed }) => !isBorrowed);
      const times = own.map(({ ns }) => ns);
      expect(times).toEqual(own.map(({ id }) => run.result.probes[id].ns));
      expect(times).toEqual(times.toSorted((a, b) => a - b));
      const words = [asMarkdown(view, ''), findingOf(view), ...own.map(mitigationsSentence)];
      expect(words.join()).not.toMatch(/NaN|undefined|\d{3}\d%/);
    }
  });

  it('names the machine of a row that the chosen run lacks, and puts it last', () => {
    const own = runOf('zen4', { file_read_sequential: 333, context_switch: null, fsync: null });
    const view = viewOf(own, runOf('zen3', { context_switch: 4000, fsync: null }));
    expect(priceIn(view, 'fsync')).toBeUndefined();
    expect(pricesOf(view, ALL).at(-1)).toMatchObject({ id: 'context_switch', isBorrowed: true });
    expect(asMarkdown(view, '')).toContain('4 µs (on the Zen 3)');
    expect(plain(findingOf(view))).toBe(
      'On the Zen 4 a 4 KiB file read takes 333 ns, and a null call 200 ns'
    );
  });

  it('names the CPU, the kernel and the date, and says if the run was disturbed', () => {
    const options = { kernel: '6.6.63', date: '2026-03-04T05:06:07Z', disturbed: true };
    expect(asMarkdown(viewOf(runOf('zen4', {}, options)), '')).toMatch(
      /Ryzen 9 7950X.*Linux 6\.6.*measured on 2026-03-04, in a disturbed run/
    );
  });

  it('divides a call as the cost model does', () => {
    const view = viewOf(runOf('zen3'));
    const machine = { ...view.causes[view.run.id], run: view.run };
    expect(priceIn(view, 'stat').divided).toEqual(byOperation(machine, 'stat'));
  });

  it('gives a share with its range, or only a floor where a part is unknown', () => {
    const parts = [part('switch', 5, 4, 6), part('mitigation', 45, 36, 80)];
    const traced = { divided: { parts: [...parts, part('kernel', 50, 20, 60)] } };
    expect(shareText(traced)).toEqual({ text: '50%', range: '40–80%' });
    expect(mitigationsSentence(traced)).toBe('About 45% of that (36 to 76%) goes on mitigations.');
    const untraced = { divided: { parts, isLowerBound: true } };
    expect(shareText(untraced)).toEqual({ text: '≥40%' });
    expect(mitigationsSentence(untraced)).toBe('At least 36% of that goes on mitigations.');
  });

  it('says why an operation has no share', () => {
    const share = (id, times) => shareText(priceIn(viewOf(runOf('zen4', times)), id)).text;
    expect(['page_fault', 'fork_exec'].map((id) => share(id))).toEqual(['a fault', 'varies']);
    expect(share('clock_gettime_vdso', { clock_gettime_vdso: 20 })).toBe('no call');
    expect(share('clock_gettime_vdso', { clock_gettime_vdso: 1400 })).toBe('a call here');
  });

  it('gives a rate only for what keeps the core busy', () => {
    const view = viewOf(runOf('zen4'));
    expect(rateText(priceIn(view, 'getppid_libc'))).toBe('50,000');
    expect(rateText(priceIn(view, 'fsync'))).toBe('waits');
  });
});
