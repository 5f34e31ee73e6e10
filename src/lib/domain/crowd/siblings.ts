/** Runs that show what a mitigation costs: the machine's own, or a sibling's with fewer of them. */
import { group, groups } from 'd3-array';
import type { Witness } from '../cost/by-cause.ts';
import { countsInCrowd, isOff } from './crowd.ts';
import { hasLess, isSamePlace } from './sides.ts';
import type { Summary } from './summary.ts';
import { typicalOf } from './typical.ts';

export const runningIn = ({ running }: Pick<Summary, 'running'>): string[] =>
  running.split(' ').filter(Boolean);

const isUsable = (row: Summary) => countsInCrowd(row) && row.mitigations !== 'unknown';

const typicalsBy = (rows: Summary[], keyOf: (row: Summary) => string): Summary[] =>
  groups(rows, keyOf).map(([, same]) => typicalOf(same));

/** For any run, a typical run of each lesser set of mitigations among these rows. */
export function witnessFinder(rows: Summary[]) {
  const usable = rows.filter(isUsable);
  const byMachine = group(usable, ({ machine }) => machine);
  // A machine counts once, however many runs it sent. A hidden CPU's model is not its own.
  const named = usable.filter((row) => row.microarchitecture && row.kernel);
  const machines = typicalsBy(named, (row) => `${row.kin} ${row.machine} ${row.running}`);
  const byKin = group(
    typicalsBy(machines, (row) => `${row.kin} ${row.running}`),
    ({ kin }) => kin
  );

  return (run: Summary): Witness[] => {
    if (!isUsable(run)) return [];
    const own = (byMachine.get(run.machine) ?? []).filter(
      (row) => isSamePlace(row, run) && hasLess(row, run)
    );
    const running = runningIn(run);
    const siblings = (byKin.get(run.kin) ?? []).filter(
      (row) =>
        row.machine !== run.machine &&
        row.running !== run.running &&
        runningIn(row).every((id) => running.includes(id))
    );
    return [...typicalsBy(own, (row) => row.mitigations + row.running), ...siblings].map((row) => ({
      machine: row.machine,
      evidence: row.machine === run.machine ? 'pair' : 'sibling',
      running: runningIn(row),
      isOff: isOff(row),
      cycles: row.cycles,
      ns: row.ns
    }));
  };
}
