/** The part of a private run that a figure needs, packed so that it can stand for the run's id in a link. */
import { strFromU8 } from 'fflate';
import { hasCycles } from '../domain/result/cycles.ts';
import { HEADLINE, headlineOf } from '../domain/result/headline.ts';
import { packResult, unpackAll } from '../domain/result/packed.ts';
import type { Result, Run } from '../domain/result/schema.ts';
import { readStoredResult } from './stored-result.ts';

const NO_ID = '0'.repeat(16);

/** Each number zeroed and each text unknown, which the format allows but for the few put back below. */
const blanked = (record: object) =>
  Object.fromEntries(
    Object.entries(record).map(([key, value]) => [
      key,
      typeof value === 'number' ? 0 : typeof value === 'boolean' ? false : null
    ])
  );

/** `needs` are a figure's, as it gave them to drawnFrom. Never the name, the note, the label, the time of day or the machine's id. */
export function excerptOf(result: Result, needs: readonly string[] | null): Result {
  const isNeeded = (id: string) => !needs || id === HEADLINE || needs.includes(id);
  const needed = (record: object) =>
    Object.fromEntries(Object.entries(record).filter(([id]) => isNeeded(id)));
  const { run, quality, machine } = result;
  const { disturbed, causes, clock_ghz } = quality;
  // Without its architecture, a run that has no cycles would be taken to have them.
  const uncounted = hasCycles(result) ? {} : { arch: machine.arch };
  const noisy = quality.noisy?.filter(isNeeded);
  const hasFacts = isNeeded('machine');
  return readStoredResult({
    format: result.format,
    method: result.method,
    syscost: result.syscost,
    run: {
      ...(hasFacts ? run : blanked(run)),
      date: `${run.date.slice(0, 10)}T00:00:00Z`,
      mode: needs ? 'selected' : run.mode
    },
    machine: {
      ...(hasFacts ? machine : { ...uncounted, cpu: {}, kernel: {}, environment: {} }),
      id: NO_ID
    },
    quality: { ...(hasFacts ? quality : blanked(quality)), disturbed, causes, noisy, clock_ghz },
    probes: needed(result.probes),
    sweeps: needed(result.sweeps),
    toggles: needed(result.toggles),
    runtimes: isNeeded('runtimes') ? result.runtimes : undefined,
    sampled: isNeeded('sampled') ? result.sampled : undefined,
    skipped: needed(result.skipped)
  });
}

/** A run, then perhaps its other half. */
export const excerptsId = (excerpts: Result[]): string => excerpts.map(packResult).join('*');

/** Nothing if the link was cut short or altered. */
export function readExcerpts(id: string): Run[] {
  try {
    const parts = id.split('*');
    const results = unpackAll(id).map((bytes) => readStoredResult(JSON.parse(strFromU8(bytes))));
    if (!results.every((result) => headlineOf(result).ns > 0)) return [];
    return results.map((result, at) => ({
      id: (at === 0 ? parts : parts.toReversed()).join('*'),
      result: { ...result, submission: { name: 'A run shared in this link', note: null } }
    }));
  } catch {
    return [];
  }
}
