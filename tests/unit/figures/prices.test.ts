import { describe, expect, it } from 'vitest';
import { switchAndMitigations } from '$lib/domain/cost/causes.ts';
import { overviewOf } from '$lib/domain/crowd/overview.ts';
import { causesOf, summariseAll } from '$lib/domain/crowd/summary.ts';
import { typicalNs } from '$lib/domain/crowd/typical-call.ts';
import { ALL } from '$lib/domain/cost/operations.ts';
import { findingOf, originOf, pricesOf } from '$lib/figures/prices/prices.ts';
import { asMarkdown, rateText, shareText } from '$lib/pages/prices/columns.ts';
import { makeRun, makeRuns } from '../../fixtures/generate.ts';
import { plain } from '../analysis/support.ts';

function viewOf(runs, own = null) {
  const summaries = summariseAll(runs);
  const overview = overviewOf(runs, summaries, []);
  const run = own ?? overview.defaultRun;
  const rows = [run, ...overview.cpus.filter(({ id }) => id !== run.id)];
  return { run, isOwn: !!own, rows, overview, causes: causesOf(rows, summaries) };
}

const priceIn = (view, id) => pricesOf(view, [id])[0];

/** A full run whose named probes take so long, or are missing if null. */
const runOf = (cpu, times = {}) =>
  makeRun({
    cpu,
    mode: 'full',
    ns: 200,
    edit({ probes }) {
      for (const [id, ns] of Object.entries(times))
        if (ns === null) Reflect.deleteProperty(probes, id);
        else probes[id].ns = ns;
    }
  });

const GALLERY = [
  runOf('zen3', { read_1b: 530, context_switch: 4000, signal: 3510, fsync: null }),
  runOf('zen4', { read_1b: 246, context_switch: 2680, signal: null, fsync: null }),
  runOf('icelake', { read_1b: 230, context_switch: 1500, signal: null, fsync: null })
];

describe('the price list', () => {
  it('follows the headline’s rule, cheapest first, whatever the machines', () => {
    for (const seed of [1, 2, 3, 4]) {
      const view = viewOf(makeRuns(12, seed));
      const prices = pricesOf(view, ALL);
      const times = prices.map(({ ns }) => ns);
      expect(times).toEqual(prices.map(({ id }) => typicalNs(view.overview.cpus, id)));
      expect(times).toEqual(times.toSorted((a, b) => a - b));
      expect(asMarkdown(view, prices, '') + findingOf(view, prices)).not.toMatch(/NaN|undefined/);
    }
  });

  it('leaves out what nobody measured, and names the one CPU that has a row', () => {
    const view = viewOf(GALLERY);
    expect(priceIn(view, 'fsync')).toBeUndefined();
    expect(priceIn(view, 'signal')).toMatchObject({ ns: 4000, remark: 'Zen 3 only' });
    expect(priceIn(view, 'read_1b')).toMatchObject({ ns: 200, remark: null });
    expect(plain(findingOf(view, pricesOf(view, ALL)))).toBe(
      `A cached file read takes about ${plain(priceIn(view, 'file_read_sequential').text)}, and a context switch 3 µs`
    );
  });

  it('gives the reader’s own figures, and marks those that their run lacks', () => {
    const view = viewOf(
      GALLERY,
      runOf('zen4', { file_read_sequential: 333, context_switch: null })
    );
    expect(priceIn(view, 'file_read_sequential')).toMatchObject({ ns: 333, remark: null });
    expect(priceIn(view, 'context_switch')).toMatchObject({ ns: 3000, remark: 'gallery' });
    expect(pricesOf(view, ALL).at(-1).id).toBe('context_switch');
    expect(plain(findingOf(view, pricesOf(view, ALL)))).toBe(
      'On this machine a cached file read takes 333 ns, and a null call 200 ns'
    );
  });

  it('says when the only run there is was disturbed', () => {
    expect(originOf(viewOf([], makeRun({ disturbed: true })))).toMatch(/disturbed/);
  });

  it('counts an operation’s calls in its share, and gives none where it cannot', () => {
    const own = runOf('zen4', { stat: 1000, tcp_round_trip: 4000, clock_gettime_vdso: 20 });
    const view = viewOf([], own);
    const share = (id) => shareText(view, priceIn(view, id));
    const percent = Math.round(switchAndMitigations(view.causes[own.id]).ns / 10);
    expect(percent).toBeGreaterThan(0);
    for (const id of ['stat', 'tcp_round_trip']) expect(share(id)).toMatch(`${percent}%`);
    expect(['clock_gettime_vdso', 'page_fault', 'fork_exec'].map(share)).toEqual([
      'no call',
      'a fault',
      'varies'
    ]);
  });

  it('counts a call in a clock that is slower than one', () => {
    const view = viewOf([], runOf('zen4', { clock_gettime_vdso: 1400 }));
    expect(shareText(view, priceIn(view, 'clock_gettime_vdso'))).toMatch(/\d%/);
  });

  it('gives a rate only for what keeps the core busy', () => {
    const view = viewOf([], runOf('zen4'));
    expect(rateText(priceIn(view, 'getppid_libc'))).toBe('50,000');
    expect(rateText(priceIn(view, 'fsync'))).toBe('waits');
  });
});
