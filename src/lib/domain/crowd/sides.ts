/** Which runs stand for the sides of a machine's pair. It needs the gallery's index, and no file. */
import { groups, median, sort } from 'd3-array';
import { runToShow, type Timed } from './typical.ts';

export interface Side extends Timed {
  machine: string;
  kernel: string | null;
  mitigations: string;
  /** The same for runs that may pair, given one machine and kernel. */
  conditions: string;
  /** The names of what protects the run, with spaces between. */
  protections: string;
  mode: string;
  ns: number;
  cycles: number | null;
  disturbed: boolean;
  doubt: string | null;
}

type Protected = Pick<Side, 'mitigations' | 'protections'>;

/** Beyond what two boots differ by. */
const MOST_SLOWER_WITHOUT = 1.1;

const namesOf = ({ protections }: Protected) => protections.split(' ').filter(Boolean);
const levelOf = (side: Protected) => (side.mitigations === 'off' ? -1 : namesOf(side).length);
const bootOf = (side: Protected) => `${side.mitigations} ${side.protections}`;
const placeOf = (side: Side) => `${side.machine} ${side.kernel} ${side.conditions}`;
export const isSamePlace = (a: Side, b: Side): boolean => placeOf(a) === placeOf(b);
const isSound = (side: Side) => !side.disturbed && side.doubt !== 'contradictory';

/** Whether `off` has had something taken from `on`, and nothing added. */
export function hasLess(off: Protected, on: Protected): boolean {
  if (on.mitigations === 'off' || off.mitigations === 'off') return on.mitigations !== 'off';
  const [fewer, more] = [namesOf(off), namesOf(on)];
  return fewer.length < more.length && fewer.every((name) => more.includes(name));
}

/** Less work cannot take more time and more cycles too, unless something else changed. */
export const isSlowerWithout = (
  off: { ns: number; cycles: number | null },
  on: typeof off
): boolean =>
  off.ns > MOST_SLOWER_WITHOUT * on.ns &&
  (off.cycles ?? 0) >= MOST_SLOWER_WITHOUT * (on.cycles ?? 0);

/** The runs that may pair, by machine and conditions, and then by boot: the most protected first. */
function bootsByPlace<Row extends Side>(rows: Row[]): Row[][][] {
  const usable = rows.filter((row) => isSound(row) && row.mitigations !== 'unknown');
  const places = groups(usable, placeOf).filter(([, runs]) => runs.length > 1);
  return sort(places, ([place]) => place).map(([, runs]) =>
    sort(
      groups(runs, bootOf),
      ([, [run]]) => run?.mitigations !== 'default',
      ([, [run]]) => -levelOf(run as Row),
      ([boot]) => boot
    ).map(([, boot]) => boot)
  );
}

function backwardsIn<Row extends Side>(boots: Row[][]): Row[] {
  return boots.flatMap((boot) => {
    const on = boots.find((other) => hasLess(boot[0] as Row, other[0] as Row));
    if (!on) return [];
    const [ns = 0, cycles = 0] = [median(on, (run) => run.ns), median(on, (run) => run.cycles)];
    return boot.filter((run) => isSlowerWithout(run, { ns, cycles }));
  });
}

/** The runs that are slower than their machine is with more mitigations. */
export const backwardsAmong = <Row extends Side>(rows: Row[]): Row[] =>
  bootsByPlace(rows).flatMap(backwardsIn);

/**
 * At most one pair for each machine and set of conditions, whatever the order of the runs: a typical
 * run of the most protected boot, and one of the least.
 */
export function pairsAmong<Row extends Side>(rows: Row[]): { on: Row; off: Row }[] {
  return bootsByPlace(rows).flatMap((boots) => {
    const backwards = backwardsIn(boots);
    const shown = boots
      .map((boot) => boot.filter((run) => !backwards.includes(run)))
      .filter((boot) => boot.length > 0)
      .map((boot) => runToShow(boot));
    const [off] = sort(shown, levelOf);
    const on = off && shown.find((run) => hasLess(off, run));
    return on ? [{ on, off }] : [];
  });
}

/** The pair that has a side from the same boot settings as `run`, though maybe not `run` itself. */
export function pairFor<Row extends Side>(run: Row, rows: Row[]): { on: Row; off: Row } | null {
  const others = rows.filter((row) => row.id !== run.id && placeOf(row) === placeOf(run));
  const all = [run, ...others];
  if (!isSound(run) || backwardsAmong(all).includes(run)) return null;
  const [pair] = pairsAmong(all);
  return pair && [pair.on, pair.off].map(bootOf).includes(bootOf(run)) ? pair : null;
}
