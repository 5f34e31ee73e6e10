import { runEntry } from '../../../src/lib/domain/crowd/listing/entries.ts';
import { summariseAll } from '../../../src/lib/domain/crowd/summary.ts';
import { makeRun } from '../../fixtures/generate.ts';

/** A Zen 4 guest for each set of options. Those with the same `seed` are one machine. */
export const summariesOf = (...machines) =>
  summariseAll(
    machines.map((options, seed) =>
      makeRun({ seed, cpu: 'zen4', kernel: '6.1.0', environment: 'vm', ...options })
    )
  );

export const entriesOf = (...machines) => summariesOf(...machines).map((run) => runEntry(run));

export const plain = (text) => text.replaceAll('\u00a0', ' ');
