/** Lets a figure be tried on a part of a run, to learn which part it draws. See docs/links.md. */
import type { Result, Run } from '../domain/result/schema.ts';

let standIns: Record<string, Result> | null = $state.raw(null);

/** The same run, except that `withStandIns` can replace its result. */
export const replaceable = (run: Run): Run => ({
  id: run.id,
  get result() {
    return standIns?.[run.id] ?? run.result;
  }
});

/** The results are given by run id. They are put back before the page can redraw. */
export function withStandIns<Value>(results: Record<string, Result>, read: () => Value): Value {
  standIns = results;
  try {
    return read();
  } finally {
    standIns = null;
  }
}
