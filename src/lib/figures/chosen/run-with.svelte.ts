import { setFigureNote } from '$lib/charts/figure-context.ts';
import type { Result, Run } from '$lib/domain/result/schema.ts';
import { getChoice, type Choice } from './choice.svelte.ts';
import { cpuOf } from '../cpu-of.ts';

const holds = (result: Result, id: string): boolean =>
  id in result.probes || id in result.sweeps || Boolean(result[id as keyof Result]);

/** The parts of a result that only an option of `syscost run` fills. */
const OPTIONS: Record<string, string> = { sampled: '--sample', runtimes: '--runtimes' };

function whyLacking({ skipped, run }: Result, id: string): string {
  const refusal = skipped[id === 'sampled' ? 'sampling' : id];
  if (refusal) return `The chosen run could not measure this (${refusal})`;
  if (OPTIONS[id]) return `The chosen run did not measure this (it needs ${OPTIONS[id]})`;
  return run.mode === 'quick' ? 'A quick run does not measure this' : 'The chosen run lacks this';
}

/**
 * For a figure that cannot do without one probe, sweep or part of a result. If the chosen run lacks
 * it, the page's default run is drawn, or else one of `others`, and the figure says so.
 */
export function runWith(
  chosen: () => Run,
  id: string,
  others = (): Run[] => []
): { readonly run: Run } {
  const choice: Choice | undefined = getChoice();
  const able = $derived(
    [chosen(), choice?.view?.overview.defaultRun, ...others()].find(
      (run) => run && holds(run.result, id)
    )
  );
  setFigureNote(() => {
    if (able === chosen()) return null;
    const instead = able && `, so this is ${cpuOf(able)}`;
    return `${whyLacking(chosen().result, id)}${instead ?? ''}.`;
  });
  return {
    get run() {
      return able ?? chosen();
    }
  };
}
