/** Runs that the reader dropped on a page. They stay in this browser, and are never sent. */
import { HEADLINE } from '../result/headline.ts';
import type { Run } from '../result/schema.ts';

const PREFIX = 'syscost:private:';

/** Where storage is full or forbidden, a run lasts until the page is reloaded. */
const unsaved = new Map<string, Run>();
const listeners = new Set<() => void>();

function inStorage<Value>(use: (storage: Storage) => Value): Value | undefined {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}

export function privateRun(id: string): Run | null {
  const saved = inStorage((storage) => JSON.parse(storage.getItem(PREFIX + id) ?? 'null'));
  return unsaved.get(id) ?? (saved?.probes?.[HEADLINE] ? { id, result: saved } : null);
}

/** Oldest first. */
export function privateRuns(): Run[] {
  const savedIds = (inStorage(Object.keys) ?? [])
    .filter((key) => key.startsWith(PREFIX))
    .map((key) => key.slice(PREFIX.length));
  return [...new Set([...savedIds, ...unsaved.keys()])]
    .flatMap((id) => privateRun(id) ?? [])
    .sort((a, b) => a.result.run.date.localeCompare(b.result.run.date));
}

/** Takes validated runs. False if the browser would not store them all past a reload. */
export function keepPrivateRuns(runs: Run[]): boolean {
  for (const run of runs) {
    unsaved.set(run.id, run);
    inStorage((storage) => {
      storage.setItem(PREFIX + run.id, JSON.stringify(run.result));
      unsaved.delete(run.id);
    });
  }
  for (const listener of listeners) listener();
  return runs.every((run) => !unsaved.has(run.id));
}

export function forgetPrivateRuns(ids: string[]) {
  for (const id of ids) {
    unsaved.delete(id);
    inStorage((storage) => storage.removeItem(PREFIX + id));
  }
  for (const listener of listeners) listener();
}

/** Calls back after a change in this tab or another. Returns the way to stop. */
export function watchPrivateRuns(listener: () => void): () => void {
  listeners.add(listener);
  addEventListener('storage', listener);
  return () => {
    listeners.delete(listener);
    removeEventListener('storage', listener);
  };
}
