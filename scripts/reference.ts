/** Rewrites the figures that estimates borrow, from results/ as it stands. */
import { writeFileSync } from 'node:fs';
import { summariseAll } from '../src/lib/domain/crowd/summary.ts';
import { loadPublished } from '../src/lib/server/published.ts';
import { cutReference } from '../src/lib/server/reference.ts';
import { loadRuns } from '../src/lib/server/store.ts';
import { loadPaths } from '../src/lib/server/traces.ts';

const reference = cutReference(
  loadPublished('results'),
  loadPaths('results/traced'),
  summariseAll(loadRuns('results'))
);
writeFileSync('src/lib/domain/cost/reference.json', `${JSON.stringify(reference, null, 2)}\n`);
