/**
 * Which mitigation each instruction is there for. An instruction is added if the same call lacks it
 * under mitigations=off, and belongs to the mitigation whose own switch also takes it away.
 */
import { least } from 'd3-array';
import { align, byAddress, onlyInFirst, plainName, type Aligned } from './align.ts';
import type { Switchable } from './set.ts';
import type { Step } from './steps.ts';

/** A mitigation, the extra work of a switch between processes, or nothing that we can name. */
export type Cause = Switchable | 'process-switch' | 'unattributed';

/** The cause of each added step, by its place. */
export type Causes = Map<number, Cause>;

export interface Experiment {
  mitigation: Switchable;
  steps: Step[];
}

export interface Attributed {
  steps: Step[];
  causes: Causes;
}

/** Groups the places into unbroken stretches. */
function runsOf(places: number[]): number[][] {
  const runs: number[][] = [];
  for (const place of places) {
    if (runs.at(-1)?.at(-1) === place - 1) runs.at(-1)?.push(place);
    else runs.push([place]);
  }
  return runs;
}

/**
 * Gives a step with no cause that of the next step in its stretch, or else of the last one. The
 * jump to a return thunk needs this: two mitigations share it, so no single switch removes it.
 */
function completed(added: number[], causeOf: (place: number) => Cause | undefined): Causes {
  return new Map(
    runsOf(added).flatMap((run) => {
      const known = run.map(causeOf);
      return run.map((place, at): [number, Cause] => [
        place,
        known.slice(at).find(Boolean) ?? known.findLast(Boolean) ?? 'unattributed'
      ]);
    })
  );
}

const SWITCHES_PROCESS = /^(__switch_to|switch_mm|cond_mitigation)/;

export function attributeByExperiment(on: Step[], off: Step[], experiments: Experiment[]): Causes {
  const removals = experiments.map(({ mitigation, steps }) => ({
    mitigation,
    removed: new Set(onlyInFirst(align(on, steps, byAddress)))
  }));
  return completed(onlyInFirst(align(on, off, byAddress)), (place) => {
    // One switch can turn off several mitigations, so the switch that removes least names the
    // cause.
    const found = least(
      removals.filter(({ removed }) => removed.has(place)),
      ({ removed }) => removed.size
    )?.mitigation;
    // spectre_v2=off also ends the predictor's refilling and flushing between processes.
    const atSwitch = found === 'retpoline' && SWITCHES_PROCESS.test(on[place]?.function ?? '');
    return atSwitch ? 'process-switch' : found;
  });
}

/** There is an indirect thunk for each register. Dropping the register gives them all one name. */
const thunkName = (step: Step) => plainName(step.function).replace(/_r\w{1,2}$/, '');

/**
 * Attributes a trace that has no experiments of its own. Its partner with mitigations off shows
 * which steps are added. Each takes the cause of the same thunk or instruction in `reference`.
 */
export function carryAttribution(
  on: Step[],
  off: Step[],
  reference: Attributed,
  others: Attributed[]
): Causes {
  // Where Safe RET is on it takes over this thunk's job, so no experiment on the defaults shows it.
  const thunks = new Map<string, Cause>([['retbleed_return_thunk', 'untrain']]);
  for (const { steps, causes } of [...others, reference])
    for (const [place, cause] of causes) {
      const name = thunkName(steps[place] as Step);
      if (/thunk|_ret$|bhb/.test(name)) thunks.set(name, cause);
    }

  const added = onlyInFirst(align(on, off, byAddress));
  const inline = (steps: Step[], places: number[]) =>
    places
      .map((place) => ({ ...(steps[place] as Step), place }))
      .filter((step) => !thunks.has(thunkName(step)));
  const [ours, theirs] = [inline(on, added), inline(reference.steps, [...reference.causes.keys()])];
  const matched = new Map<number, Cause | undefined>();
  // Labels and inlining change between kernels, so only mnemonics are compared.
  // Jumps and padding are in every mitigation, so they tell nothing.
  for (const [at, other] of align(ours, theirs, (step) => step.mnemonic)) {
    const [step, twin] = [ours[at ?? -1], theirs[other ?? -1]];
    if (step && twin && !/^(jmp|call|nop)$/.test(step.mnemonic))
      matched.set(step.place, reference.causes.get(twin.place));
  }
  return completed(
    added,
    (place) => thunks.get(thunkName(on[place] as Step)) ?? matched.get(place)
  );
}

/** The cause of each step that runs only with mitigations off: the return or no-op patched over. */
export function displacedBy(on: Step[], off: Step[], causes: Causes): Cause[] {
  const gaps: Aligned[][] = [[]];
  for (const row of align(on, off, byAddress)) {
    if (row[0] === null || row[1] === null) gaps.at(-1)?.push(row);
    else gaps.push([]);
  }
  return gaps.flatMap((gap) => {
    // If a patch begins as the code that it replaced did, its added steps lie outside this gap.
    const added = gap.some(([at]) => at !== null) ? onlyInFirst(gap) : [...causes.keys()];
    return gap.flatMap(([, place]) => {
      const lost = off[place ?? -1];
      if (!lost) return [];
      const nearest = least(added, (at) => {
        const step = on[at] as Step;
        return step.function === lost.function ? Math.abs(step.offset - lost.offset) : 1e9;
      });
      return causes.get(nearest ?? -1) ?? 'unattributed';
    });
  });
}
