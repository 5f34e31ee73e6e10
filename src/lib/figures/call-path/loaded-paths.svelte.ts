import { Fetched } from '$lib/data/fetched.svelte.ts';
import { fetchPath } from '$lib/data/trace-client.ts';
import { unpackPath, type PackedPath } from '$lib/data/trace-files.ts';
import type { Path } from '$lib/domain/trace/path.ts';

/** The paths that a figure wants. Those that it has stay until all the next have come. */
export class LoadedPaths {
  readonly value: Path[];
  readonly #fetched: Fetched<Path[]>;

  constructor(wanted: () => { id: string }[], carried: () => PackedPath[]) {
    const known: Record<string, Path> = {};
    const atHand = (id: string): Path | undefined => {
      const packed = carried().find((path) => path.id === id);
      return (known[id] ??= (packed && unpackPath(packed)) as Path);
    };
    const ids = $derived(
      wanted()
        .map(({ id }) => id)
        .join()
    );
    const each = () => ids.split(',').filter(Boolean);
    this.#fetched = new Fetched(() =>
      Promise.all(each().map(async (id) => atHand(id) ?? (known[id] = await fetchPath(id))))
    );
    this.value = $derived.by(() => {
      const [last, paths] = [this.#fetched.value, each().map(atHand)];
      if (paths.every((path) => path !== undefined)) return paths;
      return last ?? carried().slice(0, paths.length).map(unpackPath);
    });
  }

  get failed(): boolean {
    return this.#fetched.failed;
  }

  retry = () => this.#fetched.retry();
}
