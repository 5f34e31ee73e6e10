/** Whether a run was withdrawn. The store and the form both ask. */
import { shortHash } from './id.ts';
import { fileProblem } from './problem.ts';
import type { Run } from './schema.ts';

const hashOf = (facts: unknown) => shortHash(JSON.stringify(facts));

const knownMarks = new WeakMap<Run, string[]>();

/**
 * Any edit changes a run's id. Short of forging a new run, it leaves one of these as it was: where
 * and when the run was made, or what it timed.
 */
export function marksOf(run: Run): string[] {
  const { machine, run: facts, probes } = run.result;
  const timings = () =>
    Object.entries(probes)
      .map(([id, { ns, cycles, spread_ns, batches }]) => [id, ns, cycles, spread_ns, batches])
      .sort();
  const marks = knownMarks.get(run) ?? [
    hashOf([machine.id, machine.cpu.index, facts.date]),
    hashOf(timings())
  ];
  knownMarks.set(run, marks);
  return marks;
}

export const isWithdrawn = (run: Run, withdrawn: Set<string>): boolean =>
  withdrawn.size > 0 && [run.id, ...marksOf(run)].some((id) => withdrawn.has(id));

export const withdrawnProblem = (id: string) =>
  fileProblem(
    `Run ${id} was withdrawn for good, and cannot be in the gallery. A new run is welcome.`
  );
