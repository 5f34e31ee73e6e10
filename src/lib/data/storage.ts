/** This browser's storage. Where it is full or forbidden, a value lasts until the page is reloaded. */
const unsaved = new Map<string, string>();

function attempt<Value>(use: () => Value): Value | undefined {
  try {
    return use();
  } catch {
    return undefined;
  }
}

export const recall = (key: string): string | null =>
  unsaved.get(key) ?? attempt(() => window.localStorage.getItem(key)) ?? null;

/** The record under a key, or null if there is none that can be read. */
export const recallJson = (key: string) => attempt(() => JSON.parse(recall(key) ?? 'null')) ?? null;

/** A null value removes the key. Returns false if the value will not outlast a reload. */
export function store(key: string, value: string | null): boolean {
  unsaved.delete(key);
  const saved = attempt(() => {
    if (value === null) window.localStorage.removeItem(key);
    else window.localStorage.setItem(key, value);
    return true;
  });
  if (!saved && value !== null) unsaved.set(key, value);
  return saved ?? false;
}

/** The keys that start with the prefix, with the prefix removed. */
export const storedUnder = (prefix: string): string[] =>
  [...new Set([...(attempt(() => Object.keys(window.localStorage)) ?? []), ...unsaved.keys()])]
    .filter((key) => key.startsWith(prefix))
    .map((key) => key.slice(prefix.length));
