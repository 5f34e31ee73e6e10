import fc from 'fast-check';
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { loadCore } from '../../../src/lib/pages/browser/core.ts';

const scratch = mkdtempSync(join(tmpdir(), 'summarize-'));
afterAll(() => rmSync(scratch, { recursive: true }));

const core = await loadCore(readFileSync('src/lib/pages/browser/core.wasm'), () => 0, {});

test('the module summarizes samples as the definitions say', () => {
  expect(core.summaryOf([5, 1, 1000, 2, 4])).toMatchObject({ median: 4, spread: 1.5 });
});

test('the native and the WebAssembly build give the same statistics, to the last bit', () => {
  const program = join(scratch, 'summarize');
  const sources = ['tests/fixtures/summarize.c', 'native-bench/src/core/stats.c'];
  // WebAssembly has no fused multiply-add, which an arm64 compiler would otherwise use.
  const flags = ['-std=c11', '-O2', '-ffp-contract=off', '-Inative-bench/src'];
  execFileSync('cc', [...flags, ...sources, '-o', program]);

  const time = fc.double({ min: 0.1, max: 1e9, noNaN: true });
  fc.assert(
    fc.property(fc.array(time, { maxLength: 600, size: 'max' }), (samples) => {
      const native = execFileSync(program, { input: new Float64Array(samples), encoding: 'utf8' });
      const { median, spread, error } = core.summaryOf(samples);
      expect([median, spread, error]).toEqual(JSON.parse(native));
    }),
    { seed: 8, numRuns: 60 }
  );
});
