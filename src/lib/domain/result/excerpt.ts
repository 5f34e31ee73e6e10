/** The part of a private run that a figure needs, packed so that it can stand for the run's id in a link. */
import { strFromU8 } from 'fflate';
import * as v from 'valibot';
import { hasCycles } from './cycles.ts';
import { HEADLINE, headlineOf } from './headline.ts';
import { packResult, unpackAll } from './packed.ts';
import { resultSchema, type Result, type Run } from './schema.ts';

const NO_ID = '0'.repeat(16);

/** Sets each number to zero and each text to unknown, as the format allows for most fields. */
const blanked = (record: object) =>
  Object.fromEntries(
    Object.entries(record).map(([key, value]) => [
      key,
      typeof value === 'number' ? 0 : typeof value === 'boolean' ? false : null
    ])
  );

/** What an excerpt can hold or leave out. `machine` is all the facts of the machine and the run. */
export function partsOf({ probes, sweeps, toggles, skipped }: Result): string[] {
  const measurements = [probes, sweeps, toggles, skipped].flatMap(Object.keys);
  return [...measurements, 'runtimes', 'sampled', 'mode', 'machine'];
}

/** The headline and these parts. It never holds a name, note, label, time of day or machine id. */
export function excerptOf(result: Result, parts: readonly string[]): Result {
  const isNeeded = (id: string) => id === HEADLINE || parts.includes(id);
  const needed = (record: object) =>
    Object.fromEntries(Object.entries(record).filter(([id]) => isNeeded(id)));
  const { run, quality, machine } = result;
  const { disturbed, causes, clock_ghz } = quality;
  // Without its architecture, a run that has no cycles would be taken to have them.
  const uncounted = hasCycles(result) ? {} : { arch: machine.arch };
  const noisy = quality.noisy?.filter(isNeeded);
  const hasFacts = isNeeded('machine');
  return v.parse(resultSchema, {
    format: result.format,
    method: result.method,
    syscost: result.syscost,
    run: {
      ...(hasFacts ? run : blanked(run)),
      date: `${run.date.slice(0, 10)}T00:00:00Z`,
      mode: isNeeded('mode') ? run.mode : 'selected'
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

/** Takes a run's excerpt, and that of its other half if it has one. */
export const excerptsId = (excerpts: Result[]): string => excerpts.map(packResult).join('*');

/** Returns no runs if the link was cut short or altered. */
export function readExcerpts(id: string): Run[] {
  try {
    const parts = id.split('*');
    const results = unpackAll(id).map((bytes) =>
      v.parse(resultSchema, JSON.parse(strFromU8(bytes)))
    );
    if (!results.every((result) => headlineOf(result).ns > 0)) return [];
    return results.map((result, at) => {
      // A link holds the machine's facts only if its figure shows them.
      if (!result.machine.kernel.release) result.machine.cpu.model_name ??= 'Sender’s CPU';
      result.submission = { name: 'A run shared in this link', note: null };
      return { id: (at === 0 ? parts : parts.toReversed()).join('*'), result };
    });
  } catch {
    return [];
  }
}
